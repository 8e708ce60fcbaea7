{# What a header looks like. What it means is in the section_headers seed. #}

{# "Diagnosis" as it is spelled, misspelled and shortened, but not "diagnostic". #}
{% macro diagnosis_word() -%}
    (?:d[ia]{1,3}(?:g[nmh]?|ng?)[a-z]{0,2}[sz][iey]{0,2}(?:s{0,2}|ses)|diag[ns]?|diagnostic impressions?|d?dx(?:e?s)?|dgn|dgx)
{%- endmacro %}


{# With its common misspellings. #}
{% macro discharge_word() -%}
    di[schar]{3,6}ge
{%- endmacro %}


{# What follows "discharge" in the header of a blocked section. #}
{% macro discharge_list_word() -%}
    (?:medications?|medicines|meds|prescriptions|disposition|conditions?|instructions?)
{%- endmacro %}


{# What stands before "diagnosis" in a header that has no colon. #}
{% macro diagnosis_kind() -%}
    (?:discharge|d[/ ]?c|final|primary|principal|secondary|admitting|admission|clinical|pathologic(?:al)?)
{%- endmacro %}


{#
    What might be a header at the start of a line, to be judged later. The first that fits wins:
      a known header, perhaps wrapped over lines;
      anything up to a colon that is not part of a time;
      a known or diagnosis header before a dash;
      a line of a few words;
      a diagnosis, discharge or impression header with other punctuation, or none;
      a lone `___`.
#}
{% macro line_header_pattern(known) -%}
    {%- set dx = diagnosis_word() -%}
    {%- set alternatives = [
        '[ \\t*#]*(?i:' ~ known ~ ')[ \\t*]*:',
        '[ \\t]*(?:\\d+\\.|#\\.)?(?:[^\\n:.;]|\\.\\w)*(?:[^\\n\\d:;][ \\t]*:|\\d:(?:[ \\t]|$))',
        '[ \\t*#]*(?i:(?:[a-z_]+[ \\t]+){0,3}' ~ dx ~ '(?:\\(e?s\\))?|' ~ known ~ ')(?:[ \\t]+[-–—]|[ \\t]*[=;])',
        '[ \\t]*(?:\\d+[.)])?[^\\nA-Za-z\\d:]*[A-Za-z][^\\n\\d:.,; ]*(?: +[^\\n\\d:.,; ]+){0,6} *$',
        '[ \\t]*(?:\\w{1,4}[.)] +)?(?i:' ~ diagnosis_kind() ~ '[ \\t]+' ~ dx ~ ')\\b',
        '[ \\t]*(?:\\w{1,4}[.)] +)?(?:(?:[A-Z_]+ )?DIAGNOS[IE]S\\b|Diagnos[ie]s(?:,| +\\(| +[0-9_]))',
        '[ \\t]*(?:Discharge|DISCHARGE) +[A-Za-z]+\\b',
        '[ \\t]*(?:(?:IMPRESSION|CONCLUSION)S?\\b|Impressions?\\.)',
        '[ \\t]*___[ \\t]*$',
    ] -%}
    {{ sql_string('(?m)^(?:' ~ alternatives | join('|') ~ ')') }}
{%- endmacro %}


{#
    What might be a header inside a line: a few words and a colon after a sentence or a gap, or
    anywhere if they are known, hold the word diagnosis or are in capitals.
#}
{% macro inline_header_pattern(known) -%}
    {%- set alternatives = [
        '(?:[.!?;][ \\t]+|[ \\t]{2,}|\\t)[A-Za-z_*][^\\n\\d:.; ]*(?: +[^\\n\\d:.; ]+){0,6} *:',
        '\\b(?i:(?:[a-z_]+ )?' ~ diagnosis_word() ~ '\\b[^\\n:.;]*|(?:' ~ known ~ ')[ \\t]*):',
        '\\b(?i:' ~ diagnosis_kind() ~ ' ' ~ diagnosis_word() ~ ')(?: +[-–—]| *=)',
        '\\b[A-Z]{3,}(?: [A-Z_]{2,})+:',
    ] -%}
    {{ sql_string(alternatives | join('|')) }}
{%- endmacro %}


{# The seed's section headers as one pattern, written into the query so that it compiles once. #}
{% macro known_header_phrases(rules) -%}
    {%- if execute -%}
        {%- set phrases = run_query(
            "select distinct replace(header, ' ', '\\s+') from " ~ rules
            ~ " where role = 'section' and matching = 'exact' and not has_masked_word order by 1"
        ) -%}
        {{ phrases.columns[0].values() | join('|') }}
    {%- endif -%}
{%- endmacro %}


{# A list of pieces: the text above the first match, then each `header chr(2) body`. #}
{% macro split_at(pattern, text, first_header) -%}
    string_split(
        {{ first_header }} || chr(2)
        || regexp_replace({{ text }}, {{ pattern }}, chr(1) || '\0' || chr(2), 'g'),
        chr(1)
    )
{%- endmacro %}


{# True of every text that `inline_header_pattern` matches, and far quicker. #}
{% macro may_hold_inline_header(text) -%}
    (
        contains({{ text }}, ':') or contains({{ text }}, '=')
        or contains({{ text }}, '–') or contains({{ text }}, '—')
        or if(contains({{ text }}, '-'), contains({{ text }}, ' -'), false)
    )
{%- endmacro %}


{# "** ___ of Present Illness (2):" becomes "_ of present illness". #}
{% macro header_key(header) -%}
    {%- set singular = replace_matches('lower(strip_accents(' ~ header ~ '))', "\\(e?s\\)|'s", '') -%}
    {%- set masked = replace_matches("replace(" ~ singular ~ ", '&', ' and ')", '_+', ' _ ') -%}
    {%- set spaced = replace_matches(masked, '[^a-z_]+', ' ') -%}
    trim({{ replace_matches(spaced, '\\b' ~ discharge_word() ~ '\\b', 'discharge') }})
{%- endmacro %}


{# The words of a header, with those whose bit is set in `pattern` replaced by `_`. #}
{% macro with_masked_words(words, pattern) -%}
    array_to_string(
        list_transform(
            range(len({{ words }})),
            lambda n: if(({{ pattern }} >> n) % 2 = 1, '_', {{ words }}[n + 1])
        ),
        ' '
    )
{%- endmacro %}


{# Catches the misspellings that `diagnosis_word` does not. #}
{% macro has_word_like_diagnosis(words) -%}
    list_bool_or(list_transform(
        {{ words }},
        lambda word: not starts_with(word, 'diagnostic') and word != 'prognosis'
        and word not in ('dialysis', 'diaphysis', 'diagnosed', 'diagnose', 'cyanosis', 'diagonals')
        and least(damerau_levenshtein(word, 'diagnosis'), damerau_levenshtein(word, 'diagnoses')) <= 2
    ))
{%- endmacro %}


{# As after "Factor VIII:", which is no header however it is laid out. #}
{% macro starts_with_measurement(text) -%}
    {{ matches(text, '^[ \\t]*[<>]?\\d+(?:[.,/]\\d+)* ?(?:%|[a-zA-Zµ]+/[a-zA-Z]+\\b|(?:mm|cm|mg|kg)\\b)') }}
{%- endmacro %}


{# From the line or sentence of an exam that first speaks of the stay's end, to the exam's end. #}
{% macro from_discharge_remark(text) -%}
    {%- set discharge = '(?:' ~ discharge_word() ~ '|d/c)' -%}
    {%- set remarks = [
        '\\b(?:at|on|upon|by|before|prior\\s+to|(?:day|time|morning|afternoon|evening)\\s+of)\\s+'
        ~ '(?:(?:the|her|his)\\s+)?(?:hospital\\s+)?' ~ discharge,
        '\\b' ~ discharge ~ '\\s+(?:exam|physical|pe\\b|vital|vs\\b|weight|day)',
        '(?m:^)[^\\w\\n]*(?-i:D)ischarge\\b[^:]',
        '\\b(?:discharged|expired|deceased|passed\\s+away|pronounced\\s+(?:dead|at)|time\\s+of\\s+death)\\b',
        '\\b(?:pod|hospital\\s+day)\\s*#?\\s*(?:\\d|___)',
        '\\b(?:last|final|repeat)\\s+(?:\\w+\\s+)?exam',
        '\\bexam[^.\\n]*\\bafter\\b[^.\\n]*:',
    ] -%}
    {{ first_match(text, '(?is)[^.\\n]*(?:' ~ remarks | join('|') ~ ').*') }}
{%- endmacro %}
