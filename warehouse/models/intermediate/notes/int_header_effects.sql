-- What each header does, judged by the last clear section header above it: its anchor.
--
--   opens      starts its section. "PE:" does so under Family History, but not in the course.
--   hindsight  keeps the section but not its exposure, as "Imaging:" does in the exam.
--   closes     is unknown and laid out like the note's sections, as "Oncology Summary:" is.
--              Nothing more is served until a known section starts.
--   pauses     is unknown, or is a pasted diagnosis, but is laid out like a sub-header. Its text is
--              withheld up to the next known sub-header.
--   null       is one more line of its section, as "Fundi: normal" is.

with headers as (
    select
        headers.* exclude (role, is_whole_header),  -- noqa: RF02
        coalesce(served.role, headers.role) as role,
        styles.* exclude (note_number, final_course),  -- noqa: RF02
        styles.final_course > headers.candidate as precedes_course
    from {{ ref('int_note_headers') }} as headers
    left join {{ ref('int_section_headers') }} as served
        on headers.note_number = served.note_number and headers.candidate = served.candidate
    left join {{ ref('int_note_styles') }} as styles on headers.note_number = styles.note_number
),

marked as (
    select
        *,
        role = 'masked' and has_text_on_line as may_be_date,
        -- A differential, a pathology report or a problem's heading is not the note's own verdict.
        case
            when role = 'section' and section = 'diagnosis'
                then
                    {{ matches('header_key', 'ddx|differential|(?:path|cyt|hist)olog') }}
                    or (header_key = 'diagnosis' and follows_header and precedes_course is true)
                    or (starts_with(trim(header), '#') and word_count > 2 and not is_decorated)
            else false
        end as is_passing_diagnosis,
        (role = 'section' and not is_passing_diagnosis)
        or (role = 'masked' and is_punctuated and not may_be_date and not is_list_item) as is_anchor
    from headers
),

surroundings as (
    select
        note_number,
        candidate,
        last_value(case when is_anchor then section end ignore nulls) over above as last_section,
        last_value(case when is_anchor then exposure end ignore nulls) over above as last_exposure,
        lead(role = 'subheader' and not starts_paragraph) over in_order as precedes_subheader,
        lag(may_be_date) over in_order or lead(may_be_date) over in_order as is_in_timeline,
        bool_or(section = 'physical_exam' and (role = 'section' or not has_clearer_header))
            over in_order as is_below_exam
    from marked
    window
        in_order as (partition by note_number order by candidate),
        above as (in_order rows between unbounded preceding and 1 preceding)
),

surrounded as (
    select *  -- noqa: RF02
    from marked
    inner join surroundings using (note_number, candidate)
),

placed as (
    select
        *,
        coalesce(last_section, 'administrative') as anchor_section,
        case
            when anchor_section in ('administrative', 'major_procedures') then 'admission'
            else last_exposure
        end as anchor_exposure,
        coalesce(is_upper_case and usually_upper_case, false) as shouts_like_sections,
        coalesce(
            is_upper_case = usually_upper_case and has_text_on_line = usually_inline
            and is_title_case = usually_title_case,
            true
        ) as is_like_sections,
        anchor_section in ('physical_exam', 'discharge_exam') as in_exam,
        in_exam or anchor_section = 'pertinent_results' as among_findings,
        anchor_section in ('history_of_present_illness', 'past_medical_history') as in_history,
        starts_line and (
            starts_paragraph
            or (not has_text_on_line and (is_capitalised or not follows_open_sentence))
            or shouts_like_sections
            or (is_capitalised and coalesce(usually_inline, true) and not among_findings)
            or (is_title_case and word_count > case when among_findings then 2 else 1 end)
        ) as stands_out,
        case
            when is_like_sections or role = 'foreign' then 'closes'
            else 'pauses'
        end as withholding,
        -- "the following discharge / medications:" is one header, wrapped. In a history,
        -- "no vaginal discharge / Medications:" is a symptom and then a header.
        case
            when follows_lower_case_discharge and is_capitalised and anchor_exposure = 'admission'
                then false
            when follows_discharge and is_punctuated and note_type = 'discharge'
                then {{ matches('header_key', '^' ~ discharge_list_word() ~ '$') }}
            else false
        end as ends_wrapped_header
    from surrounded
),

-- One step for each kind of header, in which the first line that fits decides. They share a select
-- so that DuckDB works out only the step that a header needs.
judged as (
    select
        *,
        -- "On discharge:" and "POD 3:" speak of later in the stay.
        case
            when not (is_capitalised or starts_line) then null
            when
                anchor_section in ('hospital_course', 'medications_on_admission')
                and contains(header_key, 'discharge') and stands_out and not is_list_item
                then withholding
            when is_below_exam then 'hindsight'
            when contains(header_key, 'discharge') and word_count <= 4 then 'hindsight'
        end as if_later,

        -- "___:" opens the diagnosis, unless it is a date.
        case
            when is_list_item then null
            when not is_punctuated and anchor_section = 'medications_on_admission' then 'opens'
            when not is_punctuated then null
            when not may_be_date then 'opens'
            when (in_history or among_findings) and is_in_timeline then null
            when among_findings and precedes_subheader and not starts_paragraph then null
            when (in_history or among_findings) and precedes_course then withholding
            else 'opens'
        end as if_masked,

        -- "Impression:" is the note's verdict, unless it ends a report pasted into the results.
        case
            when is_list_item then null
            when shouts_like_sections then 'opens'
            when
                anchor_section = 'pertinent_results' and (precedes_course or is_upper_case)
                and {{ matches('header_key', 'impression|conclusion|recommend|addendum') }}
                then null
            when starts_line or anchor_exposure = 'admission' then withholding
        end as if_maybe_assessment,

        -- "Condition:" and "Follow-up:" are taken for the blocked sections that they could name.
        case
            when is_list_item then null
            when starts_line or anchor_exposure = 'admission' then 'opens'
        end as if_maybe_blocked,

        -- "Medications:" below the results or the course may be the discharge list.
        case
            when anchor_exposure = 'hindsight' and stands_out then withholding
            when anchor_exposure = 'admission' and not has_clearer_header then 'opens'
            when anchor_exposure = 'admission' and among_findings then 'hindsight'
        end as if_maybe_drug_list,

        -- Inside an exam, "Vitals:" is one more line, and "Admission:" starts the admission exam.
        case
            when contains(header_key, 'admi') and starts_paragraph and not has_text_on_line
                then 'opens'
        end as if_exam_within_exam,

        -- "PE:" or "Labs:" opens its section if it stands out and the note has no clearer header.
        case
            when section = anchor_section and note_type = 'discharge' then null
            when note_type = 'radiology' and starts_line then 'opens'
            when stands_out and not has_clearer_header and not is_list_item then 'opens'
            when exposure = 'hindsight' and section != 'pertinent_results' then 'hindsight'
            when exposure = 'hindsight' and among_findings then 'hindsight'
        end as if_maybe_served,

        -- "Oncology Summary:" withholds what follows. "Factor VIII: 40%" does not.
        case
            when (is_list_item and not is_decorated) or labels_a_value then null
            when follows_header and not starts_paragraph and not shouts_like_sections then null
            when word_count > 6 and not is_title_case then null
            when in_exam and role = 'unknown' and contains(header_key, 'exam') then 'hindsight'
            when stands_out then withholding
            when shouts_like_sections and length(header_key) > 6 then 'closes'
            when is_title_case and word_count > 1 and not among_findings then withholding
        end as if_unknown,

        case
            when section = 'assessment' and exposure = 'blocked' then if_maybe_assessment
            when exposure = 'blocked' then if_maybe_blocked
            when section = 'medications_on_admission' then if_maybe_drug_list
            when section = 'physical_exam' and in_exam then if_exam_within_exam
            when anchor_exposure = 'admission' then if_maybe_served
        end as if_ambiguous,

        case
            when is_passing_diagnosis then 'pauses'
            when role = 'section' then 'opens'
            when ends_wrapped_header then 'closes'
            when role = 'demoted' then 'hindsight'
            when role = 'later' then if_later
            when role = 'masked' then if_masked
            when role = 'ambiguous' then if_ambiguous
            when role in ('unknown', 'foreign') then if_unknown
            when role = 'prose' and is_title_case and word_count > 1 then if_unknown
        end as effect
    from placed
)

select
    note_number,
    candidate,
    header_key,
    role,
    section,
    exposure,
    header_start,
    body_start,
    case
        -- A problem heading need not start with "#": "Hyponatremia: resolved with fluids".
        when effect in ('closes', 'pauses') and role = 'unknown' and note_type = 'discharge'
            then case
                when anchor_section in ('hospital_course', 'past_medical_history', 'family_history')
                    then case when not names_a_disease(header) then effect end
                else effect
            end
        else effect
    end as effect,
    starts_line and case
        when anchor_section = 'hospital_course' and starts_with(trim(header), '#')
            then not is_decorated
        when anchor_section = 'pertinent_results' and role = 'ambiguous'
            then section = 'pertinent_results'
        else role = 'subheader' or (role = 'prose' and starts_paragraph)
    end as is_known_subheader
from judged
