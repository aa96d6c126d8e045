name: jmlcheck

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write

jobs:
  contracts:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Install jmlcheck
        env:
          # Whatever pip can install it from, such as a git URL with a tag.
          SOURCE: ${{ vars.JMLCHECK_SOURCE }}
        run: pip install "$SOURCE"

      - name: Keep the verdicts of unchanged classes
        uses: actions/cache@v4
        with:
          path: ~/.cache/jmlcheck
          key: jmlcheck-${{ github.sha }}
          restore-keys: jmlcheck-

      - name: List the dependencies
        run: mvn -q dependency:build-classpath test-compile -Dmdep.outputFile=target/jmlcheck.classpath

      - name: Check, and annotate the broken lines
        run: jmlcheck check --format github

      - name: Write SARIF
        if: ${{ !cancelled() }}
        continue-on-error: true # the step above has decided
        run: jmlcheck check --format sarif --output jmlcheck.sarif

      - name: Upload SARIF
        if: ${{ !cancelled() && hashFiles('jmlcheck.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: jmlcheck.sarif
