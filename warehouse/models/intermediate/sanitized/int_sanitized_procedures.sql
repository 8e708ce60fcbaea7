{{ masked('procedures') }}
