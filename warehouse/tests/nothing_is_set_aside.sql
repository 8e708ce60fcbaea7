{{ config(severity='warn') }}

select distinct hadm_id from {{ ref('audit_set_aside') }}
