{{ masked('labs') }}
