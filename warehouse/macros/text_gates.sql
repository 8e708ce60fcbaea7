{#
    What the text gates look for. audit_set_aside asks it of every masked chart, and the gates ask
    it again of what is served. Nothing here comes from the masker or from the sectioner's rules.
#}

{#
    Texts that hold one of their admission's codes, with or without the dot, or one of its titles,
    in any letter case and however wrapped or punctuated. Blind masking cannot know which symptoms
    were coded, so there the titles of chapter R ("Cough") are exempt.
#}
{% macro labels_in(texts, kinds) -%}
    {%- set usual_code = '[a-z]\\d\\d' -%}
    with labels as (
        select hadm_id, icd_code
        from {{ hidden_labels() }}
        semi join {{ ref('int_cohort') }} using (hadm_id)
    ),

    titles as (
        select * from {{ ref('int_diagnosis_titles') }} semi join labels using (icd_code)
    ),

    wordings as (
        select
            icd_code,
            'code' as kind,
            [left(code, 3)] as words,
            ' ' || code || ' ' as phrase,
            ' ' || words[1] || ' ' || substring(code, 4) || ' ' as dotted_phrase
        from (select icd_code, lower({{ code_of('icd_code') }}) as code from titles)
        union all by name
        select
            icd_code,
            'title' as kind,
            {{ spaced_words('long_title') }} as phrase,
            {{ split('trim(phrase)', ' ') }} as words
        from titles
        cross join {{ ref('int_masking_settings') }}
        where not (masking = 'blind' and {{ matches('icd_code', '^R[^_]*$') }})
    ),

    searches as materialized (
        select *, {{ quick_fragments('words') }} as fragments
        from wordings
        where kind in ({{ sql_strings(kinds) }}) and words[1] != ''
    ),

    sought as materialized (
        select
            hadm_id,
            icd_code,
            kind,
            kind = 'code' and {{ matches('words[1]', '^' ~ usual_code) }} as is_usual_code,
            fragments[1] as first_fragment,
            coalesce(fragments[2], '') as second_fragment
        from labels
        inner join searches using (icd_code)
    ),

    lowered as (
        select
            *,
            {{ matches('text', '\\b' ~ usual_code) if 'code' in kinds else 'true' }} as has_usual_code
        from (select hadm_id, tool, section, lower(text) as text from {{ texts }})
    ),

    -- Every text meets every label of its admission here, so the pairs carry little.
    suspects as materialized (
        select hadm_id, tool, section, text, icd_code, kind
        from lowered
        inner join sought using (hadm_id)
        where
            case
                when is_usual_code and not has_usual_code then false
                when contains(text, first_fragment) then contains(text, second_fragment)
                else false
            end
    )

    select hadm_id, 'no_label_' || kind || '_is_served' as gate, tool, section, icd_code
    from suspects
    inner join searches using (icd_code, kind)
    where
        case
            when not {{ contains_all('text', 'words') }} then false
            when contains({{ spaced_words('text') }}, phrase) then true
            when kind = 'code' then contains({{ spaced_words('text') }}, dotted_phrase)
            else false
        end
{%- endmacro %}


{#
    Parts of notes that hold blocked text, by three checks that do not trust one another. The names
    and headers here repeat the seeds on purpose: a slip in a seed must not open the chart.
#}
{% macro blocked_text_in(sections) -%}
    with checked as (
        select
            served.hadm_id,
            served.note_type,
            served.note_id,
            served.section,
            {{ has_blocked_header('served.text', 'served.note_type', 'served.section') }}
                as has_blocked_header,
            case
                when allowed.text is null then true
                when allowed.text = served.text then false
                else not {{ contains_all('allowed.text', between_masks('served.text')) }}
            end as is_not_from_an_allowed_part
        from {{ sections }} as served
        left join {{ ref('int_note_sections') }} as allowed
            on
                served.note_type = allowed.note_type
                and served.note_id = allowed.note_id
                and served.part = allowed.part
                and served.section = allowed.section
    )

    select hadm_id, note_type, note_id, section, 'a blocked section' as found
    from {{ ref('int_note_parts') }}
    where
        exposure != 'blocked'
        and (
            {{ matches('section', '^diagnosis|^discharge_(?:medi|disp|cond|inst)') }}
            or {{ matches('header_key', 'diagnos[ie]s$') }}
        )
        and hadm_id in (select hadm_id from {{ sections }})
    union all
    select hadm_id, note_type, note_id, section, unnest(
        if(has_blocked_header, ['a blocked header'], [])
        || if(is_not_from_an_allowed_part, ['text from no allowed part'], [])
    )
    from checked
    where has_blocked_header or is_not_from_an_allowed_part
{%- endmacro %}


{#
    "Discharge" at the end of a line may be a symptom. It is taken for one if a blank line follows,
    or, outside the results and the course, if only the next line starts with a capital.
#}
{% macro has_blocked_header(text, note_type, section) -%}
    {%- set diagnosis = '\\b(?i:diagnos[ie]s)[ \\t]*:' -%}
    {%- set rest = '(?:medications|disposition|condition|instructions)[ \\t]*:' -%}
    {%- set wrap = '[ \\t]*\\n[ \\t]*' -%}
    {%- set anywhere = [
        diagnosis,
        '(?i:\\bdischarge[ \\t]+' ~ rest ~ ')',
        '(?i:\\n[ \\t]*discharge\\s+' ~ rest ~ ')',
        '\\bD(?i:ischarge' ~ wrap ~ rest ~ ')',
        '\\bdischarge' ~ wrap ~ rest,
    ] | join('|') -%}
    case
        when {{ note_type }} != 'discharge' then {{ matches(text, diagnosis) }}
        when {{ section }} in ('pertinent_results', 'hospital_course')
            then {{ matches(text, anywhere ~ '|(?i:\\bdischarge' ~ wrap ~ rest ~ ')') }}
        else {{ matches(text, anywhere) }}
    end
{%- endmacro %}


{# The rows of `relation` that may be served. #}
{% macro without_set_aside(relation) -%}
    select * from {{ relation }} anti join {{ ref('audit_set_aside') }} using (hadm_id)
    {%- if has_cohort() %} semi join {{ ref('int_chosen') }} using (hadm_id){% endif %}
{%- endmacro %}


{# The same default as in configs/paths.yaml, which plain dbt does not read for this. #}
{% macro max_set_aside() -%}
    {%- set share = env_var('GREENWHITE_MAX_SET_ASIDE', '0.02') | float(-1) -%}
    {%- if not 0 <= share < 1 -%}
        {{ exceptions.raise_compiler_error("GREENWHITE_MAX_SET_ASIDE must be a share, like 0.02.") }}
    {%- endif -%}
    {{ share }}
{%- endmacro %}
