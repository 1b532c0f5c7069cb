name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v4
        id: built
        with:
          path: ~/kernel-clinic
          key: kernel-clinic-ubuntu-24.04-${{ hashFiles('.clinic/kernel-clinic/**') }}
      - run: CLINIC_HOME=~/kernel-clinic bash .clinic/kernel-clinic/install.sh
      # Saved now, since the job fails for as long as a lesson does.
      - uses: actions/cache/save@v4
        if: steps.built.outputs.cache-hit != 'true'
        with:
          path: ~/kernel-clinic
          key: ${{ steps.built.outputs.cache-primary-key }}
      - run: CLINIC_HOME=~/kernel-clinic bash .clinic/entry.sh
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: ${{ runner.temp }}/results
