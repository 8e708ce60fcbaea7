{{ masked('radiology_reports') }}
