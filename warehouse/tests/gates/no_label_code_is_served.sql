{{ labels_in(ref('audit_served_text'), ['code']) }}
