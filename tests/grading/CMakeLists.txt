if(TARGET clinic_grading)
    clinic_tests(grading PRIVATE grading toolchain LIBRARIES archive::archive nlohmann_json::nlohmann_json
        pugixml::pugixml NEEDS clinic-teacher)
else()
    clinic_skipped_test(grading/all "the libraries for teachers")
endif()
