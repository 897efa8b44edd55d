# Copy to .github/workflows/skirmish.yml. It expects Skirmish as a submodule at tools/skirmish.
name: Combat AI
on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Build Skirmish
        run: tools/skirmish/dev build
      - name: Check the goldens
        run: >
          tools/skirmish/build/release/skirmish check scenarios --golden scenarios/golden
          --junit out/junit.xml --markdown out/summary.md --out out/changes
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('out/summary.md') != '' }}
        run: cat out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Keep the evidence
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: skirmish
          path: out
