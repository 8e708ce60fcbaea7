{{ masked('vitals') }}
