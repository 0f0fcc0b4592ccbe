name: Rowcall
description: Checks a Rowcall project, and writes the verdict to the job's summary.

inputs:
  project:
    description: The project file.
    required: true
  data:
    description: The folder that the project's paths are relative to. Without it, the project file's own.
  html:
    description: Where to write the one-page report, which holds cell values.
  log-values:
    description: Whether the log gets the whole text report, which holds cell values.
    default: "false"
  version:
    description: The tag of the release to download. Without it, the one that this action is used at.
  rowcall:
    description: The path of a rowcall command to use, in place of downloading one.
  token:
    description: A token that can read the releases of this action's repository.
    default: ${{ github.token }}

# Inputs reach the scripts only through the environment, so that none is read as shell code.
runs:
  using: composite
  steps:
    - id: install
      if: inputs.rowcall == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/install.sh"
      env:
        GH_TOKEN: ${{ inputs.token }}
        REPOSITORY: ${{ github.action_repository }}
        VERSION: ${{ inputs.version || github.action_ref }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/check.sh"
      env:
        ROWCALL: ${{ inputs.rowcall || steps.install.outputs.rowcall }}
        PROJECT: ${{ inputs.project }}
        DATA: ${{ inputs.data }}
        HTML: ${{ inputs.html }}
        LOG_VALUES: ${{ inputs.log-values }}
