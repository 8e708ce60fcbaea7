{{ without_set_aside(ref('int_home_medications')) }}
