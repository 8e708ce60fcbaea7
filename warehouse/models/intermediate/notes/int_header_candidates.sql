-- Every place where a header might stand, with how it is laid out. Only offsets are kept, so the
-- text is stored once. Candidate 1 has no header: it is whatever precedes the first one.

{%- set known = known_header_phrases(ref('int_header_rules')) %}

with notes as (
    select
        note_type,
        note_number,
        {{ split_at(line_header_pattern(known), 'text', "''") }} as blocks
    from {{ ref('int_notes') }}
),

blocks as (
    select
        note_type,
        note_number,
        unnest(blocks) as block,
        generate_subscripts(blocks, 1)::integer as block_number
    from notes
),

-- Inline headers are sought only between those that start a line. As one pattern, or with counted
-- repeats, the two outgrow RE2's automaton, and in a lambda it is built again for every batch.
split_blocks as (
    select
        * exclude (block),
        case
            when {{ may_hold_inline_header('split_part(block, chr(2), 2)') }}
                then {{ split_at(
                    inline_header_pattern(known),
                    'split_part(block, chr(2), 2)',
                    'split_part(block, chr(2), 1)'
                ) }}
            else [block]
        end as pieces
    from blocks
),

pieces as (
    select
        * exclude (pieces),
        unnest(pieces) as piece,
        generate_subscripts(pieces, 1)::integer as piece_number
    from split_blocks
),

halves as (
    select
        * exclude (piece),
        length(piece) - 1 as piece_length,
        split_part(piece, chr(2), 1) as header,
        split_part(piece, chr(2), 2) as body,
        {{ matches('piece', '(?i)\\bdischarge[ \\t\\x02]*\\n$') }} as ends_in_discharge,
        {{ matches('piece', '\\bdischarge[ \\t\\x02]*\\n$') }} as ends_in_lower_case_discharge
    from pieces
),

measured as (
    select
        * exclude (body),
        {{ has_words("split_part(body, chr(10), 1)") }} as has_text_on_line,
        ends_with(body, chr(10)) or (header = '' and body = '') as ends_line,
        {{ matches('body', '\\n[^\\pL\\d_\\n]*\\n$') }}
        or case when header = '' then not {{ has_words('body') }} else false end
            as ends_paragraph,
        {{ matches('body', '[\\p{Ll},][ \\t]*\\n$') }} as ends_mid_sentence,
        {{ matches('body', '^[ \\t]*\\n[ \\t]*[-=*~]{3,}') }} as is_underlined,
        {{ starts_with_measurement('body') }} as labels_a_value,
        ends_with(header, ':') and {{ matches('body', '^[ \\t]*\\n$') }} as is_bare_header
    from halves
)

select
    note_type,
    note_number,
    (row_number() over in_order)::integer as candidate,
    header,
    has_text_on_line,
    is_underlined,
    labels_a_value,
    (sum(piece_length) over in_order - piece_length + 1)::integer as piece_start,
    coalesce(lag(ends_line) over in_order, true) as starts_line,
    coalesce(lag(ends_paragraph) over in_order, true) as starts_paragraph,
    coalesce(lag(ends_mid_sentence) over in_order, false) as follows_open_sentence,
    coalesce(lag(ends_in_discharge) over in_order, false) as follows_discharge,
    coalesce(lag(ends_in_lower_case_discharge) over in_order, false)
        as follows_lower_case_discharge,
    coalesce(lag(is_bare_header) over in_order, false) as follows_header
from measured
window in_order as (partition by note_number order by block_number, piece_number)
