#!/usr/bin/env bash
# Runs in the student's checkout, and fails unless every lesson passes.
set -euo pipefail

results=${RUNNER_TEMP:?}/results
"${CLINIC_HOME:?}/grade" .clinic/kernel-clinic/assignment lessons "$results" --platform github
cat "$results/summary.md" >>"${GITHUB_STEP_SUMMARY:?}"
grep -q '<testsuite .* failures="0" errors="0"' "$results/junit.xml"
