select
    hadm_id,
    subject_id,
    case_id,
    position,
    age,
    sex as gender
from {{ read_cases(source('own', 'cases')) }}
