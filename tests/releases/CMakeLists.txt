if(TARGET clinic_grading)
    clinic_tests(releases LIBRARIES nlohmann_json::nlohmann_json NEEDS clinic-teacher)
endif()
