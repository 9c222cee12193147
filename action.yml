name: linkgraph audit
description: Find broken links, anchors and orphans in docs, at the line that the author edits.
branding:
  icon: link
  color: blue

inputs:
  path:
    description: A folder of Markdown, or a built site.
    default: .
  built-from:
    description: The folder of Markdown or reStructuredText that the site was built from.
  fail-on:
    description: The kinds of finding that fail the job, such as errors, all or none.
  baseline:
    description: An earlier audit's JSON, whose findings are known.
  previous:
    description: The site as it was, or its JSON crawl. An address of it that is lost is an error.
  arguments:
    description: More flags that both audit and report take, quoted as in a shell.
  report:
    description: The name of the report's artifact. If it is empty, no report is made.
    default: link-report

outputs:
  report-url:
    description: Where to download the report.
    value: ${{ steps.upload.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@v8.1.0
      with:
        enable-cache: false

    - name: Install linkgraph
      shell: bash
      run: |
        export UV_TOOL_DIR=$RUNNER_TEMP/linkgraph/tools UV_TOOL_BIN_DIR=$RUNNER_TEMP/linkgraph/bin
        PATH=$UV_TOOL_BIN_DIR:$PATH uv tool install --quiet --python '>=3.11' "$GITHUB_ACTION_PATH"

    - name: Audit
      id: audit
      shell: bash
      # Inputs come through the environment, so that the shell runs none of their text.
      env:
        SOURCE: ${{ inputs.path }}
        BUILT_FROM: ${{ inputs.built-from }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASELINE: ${{ inputs.baseline }}
        PREVIOUS: ${{ inputs.previous }}
        ARGUMENTS: ${{ inputs.arguments }}
        REPORT: ${{ inputs.report }}
      run: |
        linkgraph=$RUNNER_TEMP/linkgraph/bin/linkgraph
        out=$(mktemp -d "$RUNNER_TEMP/linkgraph/audit.XXXXXX")

        source=("${SOURCE#"$PWD"/}" ${BUILT_FROM:+--built-from "$BUILT_FROM"})
        words=$(xargs printf '%s\n' <<<"$ARGUMENTS")
        while IFS= read -r word; do
          source+=(${word:+"$word"})
        done <<<"$words"

        status=0
        "$linkgraph" audit "${source[@]}" --format github --top 1000 -o "$out/audit.md" \
          ${FAIL_ON:+--fail-on "$FAIL_ON"} ${BASELINE:+--baseline "$BASELINE"} \
          ${PREVIOUS:+--previous "$PREVIOUS"} || status=$?
        [ "$status" -le 1 ] || exit "$status"

        # Each place in a source links to its line. GitHub drops a summary of over 1 MiB.
        # shellcheck disable=SC2016  # The backticks are Markdown's.
        place='^  - `(([[:alnum:]_./-]+\.(mdx?|markdown|rst|txt)):([0-9]+)[:0-9]*)`'
        files=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_SHA
        sed -E "s@$place@  - [\`\1\`]($files/\2?plain=1#L\4)@" "$out/audit.md" | LC_ALL=C awk '
          (size += length + 1) <= 1000000
          END { if (size > 1000000) print "\nThe rest is too long for a summary." }
        ' >>"$GITHUB_STEP_SUMMARY"

        if [ -n "$REPORT" ]; then
          "$linkgraph" report "${source[@]}" -o "$out/report.html"
          echo "report=$out/report.html" >>"$GITHUB_OUTPUT"
        fi
        exit "$status"

    - name: Upload the report
      id: upload
      if: ${{ !cancelled() && steps.audit.outputs.report }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.report }}
        path: ${{ steps.audit.outputs.report }}

    - name: Offer the report
      if: ${{ !cancelled() && steps.upload.outputs.artifact-url }}
      shell: bash
      env:
        URL: ${{ steps.upload.outputs.artifact-url }}
      run: echo "[Download the report]($URL), with the map and every finding." >>"$GITHUB_STEP_SUMMARY"
