#!/usr/bin/env bash
# PrairieLearn runs this for each submission.
set -euo pipefail

root=${GRADE_ROOT:-/grade}
mkdir -p "$root/results"
echo '{"gradable": false, "format_errors": "The autograder did not finish. Tell your teacher."}' \
    >"$root/results/results.json"
# The platform reads the results as another user, so the folders are closed only while the submission runs.
chmod go-rwx "$root/tests" "$root/results"
trap 'chmod go+rx "$root/tests" "$root/results"' EXIT
scratch=$(mktemp -d)
"${CLINIC_HOME:-/opt/kernel-clinic}/grade" "$root/tests" "$root/student" "$scratch" --platform prairielearn --jobs 1 \
    --metadata "$root/data/data.json"
mv "$scratch/prairielearn.json" "$root/results/results.json"
rm -r "$scratch"
