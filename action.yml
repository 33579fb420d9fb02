name: Ambit
description: Stop a pull request that changes what your AI agents can do until an owner has reviewed it.
branding:
  icon: shield
  color: blue

inputs:
  path:
    description: The folder to scan, from the workspace's root. It holds ambit.lock.json.
    default: .
  base:
    description: The ref that the change will be merged into. By default, the target of the pull request or merge queue.
    default: ""
  baseline:
    description: A baseline to use in place of the folder's ambit.lock.json.
    default: ""
  fail-on:
    description: The lowest severity that fails the step (low, medium, high or critical).
    default: low
  upload-sarif:
    description: Upload the changes to code scanning, even when the gate fails. Needs the permission security-events write.
    default: "false"

outputs:
  requires-review:
    description: true if a change needs review, else false.
    value: ${{ steps.gate.outputs.requires-review }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.gate.outputs.sarif }}
  json:
    description: The path of the JSON report.
    value: ${{ steps.gate.outputs.json }}

runs:
  using: composite
  steps:
    - name: Download Ambit
      id: download
      shell: bash
      env:
        AMBIT_HOST: https://github.com
      run: bash "$GITHUB_ACTION_PATH/action/download.sh"

    - name: Set up Go
      if: steps.download.outputs.installed != 'true'
      uses: actions/setup-go@v7
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build Ambit
      if: steps.download.outputs.installed != 'true'
      shell: bash
      env:
        CGO_ENABLED: "1"
        GOWORK: "off"
      run: go build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -o "$RUNNER_TEMP/ambit/" ./cmd/ambit

    - name: Compare with the baseline
      id: gate
      shell: bash
      env:
        AMBIT_PATH: ${{ inputs.path }}
        AMBIT_BASE: ${{ inputs.base }}
        AMBIT_QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        AMBIT_BASELINE: ${{ inputs.baseline }}
        AMBIT_FAIL_ON: ${{ inputs.fail-on }}
      run: bash "$GITHUB_ACTION_PATH/action/gate.sh" "$RUNNER_TEMP/ambit/ambit"

    - name: Upload to code scanning
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.gate.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.gate.outputs.sarif }}
        category: ambit:${{ inputs.path }}
