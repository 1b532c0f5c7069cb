clinic_part(report LIBRARIES fmt::fmt nlohmann_json::nlohmann_json)
