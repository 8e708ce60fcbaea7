{{ config(pre_hook="{{ prepare_masker() }}") }}

{{ masked('written_results') }}
