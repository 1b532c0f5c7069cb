clinic_tests(cli LIBRARIES util nlohmann_json::nlohmann_json)
