#!/usr/bin/env bash
# Runs in the student's checkout. Classroom 50 takes any status but 0 for a fault of the grader.
set -euo pipefail

bundle=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
export CLINIC_HOME=${CLINIC_HOME:-${RUNNER_TEMP:-/tmp}/kernel-clinic}
# The student may have committed files of these names.
rm -rf result.json release-body.md
bash "$bundle/kernel-clinic/install.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$CLINIC_HOME/grade" "$bundle/kernel-clinic/assignment" . "$scratch" --platform classroom50
mv "$scratch/summary.md" release-body.md
mv "$scratch/classroom50.json" result.json
