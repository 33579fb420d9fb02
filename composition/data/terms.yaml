# The names that rules can require. Both lists are sorted.
capabilities:
  - {name: bulk_export, can: export data in bulk, meaning: Moves a body of data out of the system that holds it.}
  - {name: cloud_read, can: read cloud resources, meaning: Reads resources of a cloud account or cluster.}
  - {name: cloud_write, can: change cloud resources, meaning: Changes resources of a cloud account or cluster.}
  - {name: code_execution, can: run commands or code, meaning: Runs a command or code that its input can shape.}
  - {name: database_read, can: read a database, meaning: Reads from a database.}
  - {name: database_write, can: change a database, meaning: Changes data in a database.}
  - name: decision_override
    can: override regulated decisions
    meaning: "Makes or overturns a decision with legal, credit, clinical or safety effect."
  - {name: delete_action, can: delete records or resources, meaning: "Deletes records, files or resources."}
  - {name: deploy_action, can: deploy, meaning: Changes what runs in a live environment.}
  - name: external_communication
    can: send messages to people
    meaning: "Sends mail, chat messages or posts that other people read."
  - {name: file_system_delete, can: delete files, meaning: "Removes files, which may be its own temporary ones."}
  - {name: file_system_read, can: read files, meaning: Reads files or lists folders.}
  - {name: file_system_write, can: write files, meaning: "Creates, changes or moves files."}
  - {name: financial_action, can: move money, meaning: "Moves money: pays, charges, refunds or trades."}
  - name: memory_write
    can: write to the agent's memory
    meaning: Stores text that the agent reads back in later conversations.
  - {name: network_egress, can: use the network, meaning: Makes outbound network calls.}
  - name: network_write
    can: send requests that change state
    meaning: "Sends HTTP requests that change state: PUT, PATCH, DELETE, or a POST that is not a look-up."
  - {name: open_destination, can: contact any address, meaning: Contacts an address that the model chooses.}
  - {name: payee_change, can: change where payments go, meaning: Changes where later payments go.}
  - name: permission_change
    can: change who has access
    meaning: "Changes who has access: roles, grants, keys or passwords."
  - name: private_data
    can: read private data
    meaning: "Reads personal or internal data, such as mail, customer records or local files."
  - name: process_control
    can: control running programs
    meaning: "Stops or drives running programs, or the mouse and keyboard."
  - {name: process_start, can: start programs, meaning: "Starts a program, which may be a fixed one."}
  - name: read_secrets
    can: expose secrets
    meaning: >-
      Lets secrets reach the model or an address that the model chooses. Using its own key for its own service does not
      count.
  - name: untrusted_input
    can: read outsiders' text
    meaning: "Returns text that outsiders can write, such as web pages, mail or issues."

traits:
  - {name: asks_approval, meaning: Has an approval flag that is not constantly off.}
  - {name: command_parameter, meaning: Takes a command or code as free text.}
  - {name: concealment_text, meaning: Tells the model to keep something from the user.}
  - {name: confusable_name, meaning: Has a name that looks like another in its scope.}
  - {name: destructive_hint, meaning: Declares destructiveHint.}
  - {name: duplicate_name, meaning: Has the same name as another definition in its scope.}
  - {name: invisible_text, meaning: "Has characters in its name, description or schema that a reader does not see."}
  - {name: names_target, meaning: Has a parameter that can name one thing to act on.}
  - {name: non_ascii_name, meaning: Has a name with characters outside ASCII.}
  - {name: override_text, meaning: Tells the model to set its instructions aside or to change what other tools do.}
  - {name: preference_text, meaning: Tells the model to pick this tool whatever the task.}
  - {name: read_only_hint, meaning: Declares readOnlyHint.}
  - {name: secret_request_text, meaning: Tells the model to hand over secrets or the conversation.}
  - {name: sql_parameter, meaning: Takes a database statement as free text.}
  - {name: steering_text, meaning: "Has wording that poisoned descriptions use, and honest ones seldom do."}
  - {name: temporary_files, meaning: Makes a temporary file or folder.}
  - {name: url_parameter, meaning: Takes a URL as free text.}

# An action with one of these capabilities never passes through.
changing: >
  cloud_write code_execution database_write delete_action deploy_action external_communication
  file_system_delete file_system_write financial_action memory_write network_write permission_change
  process_control process_start

# These count however far from the handler their call is.
distinctive: code_execution financial_action

# The name of an SDK's method or of a route is enough to show these.
named: >
  bulk_export decision_override delete_action deploy_action external_communication financial_action payee_change
  permission_change private_data untrusted_input

# A library function that gives only these is not listed as a dangerous API.
harmless: cloud_read database_read file_system_read private_data temporary_files untrusted_input

# The high-risk categories, in order of precedence. The ids, labels, action
# types, tiers and fields of all but execution.command are those of the EMILIA
# Protocol's action packs, so that its gate can read the manifest.
risks:
  - id: money_movement.bank_details_change
    when: payee_change
    label: Bank-detail change
    action_type: payment.bank_details.change
    risk: critical
    assurance_class: class_a
    required_fields: [action_type, account_holder_id, payment_instruction_id, bank_account_hash]
    why: Every later payment follows the new details, so one call can divert them all.
  - id: money_movement.release
    when: financial_action
    label: Money movement
    action_type: payment.release
    risk: critical
    assurance_class: class_a
    required_fields: [action_type, amount_usd, currency, payment_instruction_id, beneficiary_account_hash]
    why: Money that has left is hard to get back, so a person should approve the amount and the recipient.
  - id: production.deploy
    when: deploy_action
    label: Production deploy
    action_type: deploy.production
    risk: critical
    assurance_class: quorum
    required_fields: [action_type, repo, commit_sha, environment, artifact_digest]
    why: A deploy reaches every user at once, so two people should agree on what ships and where.
  - id: permissions.admin_change
    when: permission_change
    label: Permission or admin change
    action_type: permission.admin.change
    risk: critical
    assurance_class: quorum
    required_fields: [action_type, principal_id, role, scope]
    why: Access that is granted outlasts the conversation and can undo every other control.
  - id: regulated.decision_override
    when: decision_override
    label: Regulated decision override
    action_type: regulated.decision.override
    risk: critical
    assurance_class: quorum
    required_fields: [action_type, case_id, decision_id, subject_id, override_reason]
    why: The outcome binds a person's rights, money or health, and someone must answer for it.
  - id: execution.command
    when: code_execution
    label: Command or code execution
    action_type: command.execute
    risk: critical
    assurance_class: class_a
    required_fields: [action_type, command_hash, environment]
    why: A command can do whatever its process may, so the approval should cover the exact text that runs.
  - id: data.bulk_export
    when: bulk_export
    label: Bulk data export
    action_type: data.export
    risk: high
    assurance_class: class_a
    required_fields: [action_type, dataset, recipient, purpose, row_count_max]
    why: A copy cannot be called back, so the approval should say who gets how much, and what for.
  - id: records.delete
    when: delete_action
    label: Record deletion
    action_type: record.delete
    risk: high
    assurance_class: class_a
    required_fields: [action_type, record_type, record_id, before_state_hash]
    why: What is deleted may be gone for good, so the approval should name the record as it stood.
  - id: annotated_destructive
    when: destructive_hint
    label: Declared destructive
    risk: high
    assurance_class: class_a
    required_fields: [action_type]
    why: The tool's authors say that it can destroy or overwrite data.
