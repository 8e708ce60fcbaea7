{{ without_set_aside(ref('int_sanitized_written_results')) }}
