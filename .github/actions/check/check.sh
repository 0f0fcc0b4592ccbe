#!/usr/bin/env bash
# Checks $PROJECT with $ROWCALL, adds the verdict to the job's summary, and exits as the check did.
set -euo pipefail

folder=$(mktemp -d "$RUNNER_TEMP/rowcall.XXXXXX")
summary=$folder/summary.md
errors=$folder/errors.txt
options=("--summary=$summary" ${DATA:+"--data=$DATA"} ${HTML:+"--html=$HTML"})

# The runner would obey a name or a value in the log that reads as one of its commands.
resume=$(openssl rand -hex 16)
echo "::stop-commands::$resume"
status=0
report=$("$ROWCALL" project check "${options[@]}" -- "$PROJECT" 2> "$errors") || status=$?
if [ "$LOG_VALUES" = true ]; then
  printf '%s\n' "$report"
  cat "$errors"
elif [ -z "$report" ]; then
  # No file has been checked, so this quotes none.
  cat "$errors"
else
  printf '%s\n' "${report%%$'\n'*}"
  [ "$status" != 2 ] || echo "The cause may quote a file. To see it here, set log-values to true."
fi
echo "::$resume::"

if [ -s "$summary" ]; then
  cat "$summary"
else
  echo "<h2>Rowcall could not check the project</h2><p>The log of this step says why.</p>"
fi >> "$GITHUB_STEP_SUMMARY"
exit "$status"
