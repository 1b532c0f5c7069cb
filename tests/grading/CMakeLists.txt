if(TARGET clinic_grading)
    clinic_tests(grading PRIVATE grading toolchain LIBRARIES archive::archive nlohmann_json::nlohmann_json
        pugixml::pugixml NEEDS clinic-teacher)
endif()
