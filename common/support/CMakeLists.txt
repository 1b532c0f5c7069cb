clinic_part(support LIBRARIES fmt::fmt)
