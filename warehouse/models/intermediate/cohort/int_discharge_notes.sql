-- The only scan of the discharge file. Every note is listed, for the funnel and the schema report,
-- but text is kept only for the candidates.
-- There is no join: DuckDB takes a gzipped file for a few rows, and would hold all of its text in
-- the join's hash table.

with notes as (
    select * from {{ ref('stg_discharge') }}
),

candidates as (
    select hadm_id from {{ ref('int_candidates') }}
    where is_read
)

select
    notes.note_id,
    notes.subject_id,
    notes.hadm_id,
    notes.note_seq,
    coalesce(notes.note_type, 'DS') != 'AD' and {{ has_words('notes.text') }} as is_summary,
    case
        when notes.hadm_id in (select candidates.hadm_id from candidates)
            then {{ plain_text('notes.text') }}
    end as text
from notes
{%- if has_own_cases() %}
    -- Each own case is one note, which is empty if all of its text is in placed cells.
    union all
    select
        cases.hadm_id::varchar as note_id,
        cases.subject_id,
        cases.hadm_id,
        1 as note_seq,
        bool_or({{ has_words('parts.text') }}) as is_summary,
        coalesce(
            string_agg(parts.text, repeat(chr(10), 2) order by parts.part)
            filter (where parts.place = 'text'),
            ''
        ) as text
    from {{ ref('stg_cases') }} as cases
    inner join {{ ref('stg_case_parts') }} as parts on cases.hadm_id = parts.hadm_id
    group by cases.hadm_id, cases.subject_id
{%- endif %}
