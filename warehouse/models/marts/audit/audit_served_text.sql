{{ config(materialized='view') }}

{{ chart_text('served') }}
