{# Text handling in DuckDB's own syntax. #}

{#
    Plain newlines and spaces. A control character or an invisible one would hide a header from the
    sectioner, or a name from the masker.
#}
{% macro plain_text(text) -%}
    {%- set lines = replace_matches(text, '\\r\\n|[\\r\\v\\f\\x{85}\\p{Zl}\\p{Zp}]', '\n') -%}
    {%- set spaced = replace_matches(lines, '[\\x00-\\x08\\x0e-\\x1f\\x7f-\\x9f]|[^\\P{Zs} ]', ' ') -%}
    case
        when {{ matches(text, '[^ -~\\t\\n]') }} then {{ replace_matches(spaced, '\\p{Cf}', '') }}
        else {{ text }}
    end
{%- endmacro %}

{% macro matches(text, pattern) -%}
    regexp_matches({{ text }}, {{ sql_string(pattern) }})
{%- endmacro %}

{% macro first_match(text, pattern) -%}
    regexp_extract({{ text }}, {{ sql_string(pattern) }})
{%- endmacro %}

{% macro replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ sql_string(pattern) }}, {{ sql_string(replacement) }}, 'g')
{%- endmacro %}

{# False for text that is only `___`, punctuation or white space. #}
{% macro has_words(text) -%}
    coalesce({{ matches(text, '[\\pL\\d]') }}, false)
{%- endmacro %}

{% macro has_body(text, keeps_header) -%}
    {{ has_words(
        "if(" ~ keeps_header ~ ", " ~ replace_matches(text, '^[^:\\n]*:', '') ~ ", " ~ text ~ ")"
    ) }}
{%- endmacro %}

{# trim() with a set of characters decodes the whole text; these patterns read only its ends. #}
{% macro trim_lines(text) -%}
    {{ text }}[
        strlen({{ first_match(text, '^[ \\t\\n]*') }}) + 1:
        -1 - strlen({{ first_match(text, '[ \\t\\n]*$') }})
    ]
{%- endmacro %}

{# Lower-case words with one space between and around them, for whole-word search. #}
{% macro spaced_words(text) -%}
    (' ' || trim({{ replace_matches('lower(' ~ text ~ ')', '[^a-z0-9_]+', ' ') }}) || ' ')
{%- endmacro %}

{% macro split(text, separator) -%}
    string_split({{ text }}, {{ sql_string(separator) }})
{%- endmacro %}

{% macro sentences(text) -%}
    regexp_split_to_array({{ text }}, '[.;!?]\s|\n\s*\n|\n\s*(?:[-#*]|\d+[.)])')
{%- endmacro %}

{% macro contains_all(text, fragments) -%}
    list_bool_and(list_transform({{ fragments }}, lambda fragment: contains({{ text }}, fragment)))
{%- endmacro %}

{#
    What to search a text for first, of some words that it must all hold: the longest first.
    `contains` stops at each occurrence of its first letter, so common letters are cut from the front.
#}
{% macro quick_fragments(words) -%}
    list_transform(
        list_sort(list_transform({{ words }}, lambda word: {'rank': -strlen(word), 'word': word})),
        lambda ranked: {{ quick_fragment('ranked.word') }}
    )
{%- endmacro %}

{% macro quick_fragment(word) -%}
    coalesce(
        nullif({{ first_match(word, '[bfgjkqvwxyz].{3,}') }}, ''),
        nullif({{ first_match(word, '[cdhlmpu].{3,}') }}, ''),
        {{ word }}
    )
{%- endmacro %}

{% macro between_masks(text) -%}
    string_split(
        if(contains({{ text }}, '____'), {{ replace_matches(text, '_{3,}', '___') }}, {{ text }}), '___'
    )
{%- endmacro %}

{% macro count_masks(text) -%}
    ((strlen({{ text }}) - strlen(replace({{ text }}, '___', ''))) // 3)
{%- endmacro %}
