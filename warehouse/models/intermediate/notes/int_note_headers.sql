-- One meaning for each header, judged by its own layout.
--
-- "Medications on ___:" is the admission list if "Discharge Medications:" comes next, and is
-- blocked otherwise. A header that could be the diagnosis is always taken for it.
-- A line without a colon is a header only where it looks like one: "PE" in a list of past
-- illnesses is an embolism, not an exam.

with candidates as (
    select *  -- noqa: RF02
    from {{ ref('int_header_candidates') }}
    inner join {{ ref('int_header_shapes') }} using (note_type, header)
    inner join {{ ref('int_header_meanings') }} using (note_type, header_key)
),

headers as (
    select
        * exclude (is_underlined, piece_start, lead_length),
        (piece_start + lead_length)::integer as header_start,
        (piece_start + length(header))::integer as body_start,
        role = 'section' and meaning_count = 1 and not is_list_item as is_clear
    from candidates
    where
        is_punctuated
        or (starts_with(header, '#') and role in ('unknown', 'subheader', 'prose'))
        or case
            when role = 'masked' then starts_paragraph
            when section = 'diagnosis' and role = 'section'
                then
                    (is_capitalised or not follows_open_sentence)
                    and not {{ matches('header_key', '(?:sis|dx) (?:of|with|was|is)\\b') }}
                    and (
                        {{ matches('header_key', '^(\\w{1,3} )?(' ~ diagnosis_kind() ~ ' )*d') }}
                        or (is_title_case and starts_paragraph)
                        or is_upper_case or is_decorated
                    )
            when role = 'section' and is_whole_header
                then
                    starts_paragraph or is_upper_case or is_decorated or is_underlined
                    or (is_capitalised and word_count > 1 and not is_list_item)
            when role in ('section', 'later') or exposure = 'blocked'
                then is_title_case or is_decorated or (starts_paragraph and word_count <= 7)
            when role in ('subheader', 'prose') then false
            else
                is_underlined or is_decorated
                or (starts_paragraph and is_title_case and (is_upper_case or word_count > 1))
        end
),

clear_headers as (
    select
        note_number,
        candidate,
        section
    from headers
    where is_clear
),

clear_counts as (
    select
        note_number,
        section,
        count(*) as clear_count
    from clear_headers
    group by note_number, section
),

counted as (
    select
        headers.*,
        coalesce(clear_counts.clear_count, 0) > headers.is_clear::integer as has_clearer_header
    from headers
    left join clear_counts
        on headers.note_number = clear_counts.note_number and headers.section = clear_counts.section
),

chosen as (
    select * from counted
    where meaning_count = 1
    union all
    select counted.*
    from counted
    asof left join clear_headers as next_clear
        on counted.note_number = next_clear.note_number and counted.candidate < next_clear.candidate
    where counted.meaning_count > 1
    qualify
        row_number() over (
            partition by counted.note_number, counted.candidate
            order by
                case
                    when counted.section = 'diagnosis' then false
                    when counted.exposure = 'blocked'
                        then coalesce(counted.section = next_clear.section, false)
                    else counted.has_clearer_header
                end,
                counted.exposure != 'blocked',
                counted.exposure != 'hindsight',
                counted.section != 'diagnosis',
                counted.section,
                -- "CXR showed:" is both prose and a sub-header. Prose comes first, and serves less.
                counted.role
        ) = 1
)

select * exclude (meaning_count, is_clear) from chosen
