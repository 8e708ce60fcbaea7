-- A specimen holds a result for each test and organism, and a result holds its sensitivities.
-- MIMIC repeats a test's comment on every antibiotic's row, and blanks some to `___`.

with events as (
    {{ in_each_view(ref('chart_microbiology')) }}
),

isolates as (
    select
        hadm_id,
        evidence_view,
        coalesce(strftime(charttime, '%Y-%m-%d %H:%M'), chartdate::varchar) as collected,
        micro_specimen_id as specimen_id,
        spec_type_desc as specimen,
        linked_by,
        test_seq,
        test_name as test,
        isolate_num,
        org_name as organism,
        list(comments order by ab_name, dilution_text, interpretation, comments)
        filter (where trim(comments, '_. ') != '') as remarks,
        list(
            { 'antibiotic': ab_name, 'dilution': dilution_text, 'interpretation': interpretation }
            order by ab_name, dilution_text, interpretation
        ) filter (where ab_name is not null) as antibiotics
    from events
    group by all
),

tidied as (
    select
        *,
        array_to_string(
            list_filter(remarks, lambda remark, n: list_position(remarks, remark) = n),  -- noqa
            chr(10)
        ) as comments,
        coalesce(antibiotics, []) as sensitivities
    from isolates
),

specimens as (
    select
        hadm_id,
        evidence_view,
        collected,
        specimen_id,
        specimen,
        linked_by,
        list(
            struct_pack(test, organism, comments, sensitivities)
            order by test_seq, test, isolate_num, organism
        ) as results
    from tidied
    group by all
)

select
    hadm_id,
    evidence_view,
    list(
        struct_pack(specimen_id, specimen, collected, linked_by, results)
        order by collected, specimen_id, specimen, linked_by
    ) as microbiology
from specimens
group by all
