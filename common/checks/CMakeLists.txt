clinic_part(checks HOT USES device report LIBRARIES fmt::fmt elfutils::dw)
