#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
exec bash "${AUTOGRADER_ROOT:-/autograder}/source/kernel-clinic/install.sh"
