{{ masked('microbiology') }}
