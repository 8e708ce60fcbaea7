{# The cues of one role as a pattern. It is written into the query, which then compiles it once. #}
{% macro result_cues(role, capitalised=false) -%}
    {%- set query = 'select cues from ' ~ ref('result_cues') ~ ' where role = ' ~ sql_string(role) -%}
    {%- set cues = [] -%}
    {%- for row in (run_query(query) if execute else []) -%}
        {%- for cue in (row[0] or '').lower().split('|') -%}
            {%- set words = modules.re.findall('[^\\W_]+', cue) -%}
            {%- if words -%}
                {%- set first = '(?-i:' ~ words[0].capitalize() ~ ')' if capitalised else words[0] -%}
                {%- do cues.append(([first] + words[1:]) | join('[\\s,:/_-]+')) -%}
            {%- endif -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ '\\b(?:' ~ (cues | sort | join('|') or '$.^') ~ ')\\b' }}
{%- endmacro %}


{# `text` up to its first cue, or null if it has none. Notes hold no control characters. #}
{% macro before_result_cue(text) -%}
    {%- set is_story = '\x01' -%}
    {%- set earlier = '(?i)(' ~ result_cues('opening') ~ '[\\s,_]+(?:\\d+\\s+)?'
        ~ result_cues('earlier_visit') ~ ')' -%}
    {%- set cue = [
        '(?i)(^|[.!?]\\s+|\\n\\s*\\n)' ~ result_cues('opening'),
        '(\\s)' ~ result_cues('opening', capitalised=true),
        '((?:^|\\n)[^\\w\\n' ~ is_story ~ ']*)' ~ result_cues('heading') ~ '[ \\t]*:',
        result_cues('anywhere'),
    ] | join('|') -%}
    replace(
        list_extract(
            string_split(
                regexp_replace(
                    {{ replace_matches(text, earlier, is_story ~ '\\1') }},
                    {{ sql_string(cue) }}, '\1\2\3' || chr(2)
                ),
                chr(2)
            )[:-2],
            1
        ),
        chr(1), ''
    )
{%- endmacro %}


{# Without the few words that led up to a cue, such as "Her" or ", where". #}
{% macro without_lead_in(text) -%}
    {%- set short_opening = '(^|[.!?]\\s|\\n\\s*\\n)\\W*(?:[^\\s.!?]+\\s+){0,4}[^\\s.!?]*$' -%}
    {%- set loose_end = '(?i)(?:[\\s,;(*#-]|\\b(?:and|but|with|where|his|her)\\b)+$' -%}
    {{ replace_matches(replace_matches(text, short_opening, '\\1'), loose_end, '') }}
{%- endmacro %}
