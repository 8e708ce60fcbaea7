{{ masked('measurements') }}
