data: json text headers bytes
entries:
  # Processes and code
  - {in: std::process::Command tokio::process::Command async_process::Command, calls: new, by: program}
  - {under: std::process::Command tokio::process::Command async_process::Command, calls: spawn output status, can: process_start}
  - {in: duct, calls: cmd, by: program}
  - {under: rhai mlua, calls: eval* exec, by: code}

  # Files
  - {in: std::fs tokio::fs async_std::fs, calls: write copy rename set_permissions hard_link, can: file_system_write}
  - {in: std::fs tokio::fs async_std::fs, calls: create_dir*, can: file_system_write, minor: true}
  - {in: std::fs tokio::fs async_std::fs, calls: remove_*, can: file_system_delete}
  - {in: std::fs tokio::fs async_std::fs, calls: read read_*, can: file_system_read}
  - {in: tempfile std::env, calls: tempfile tempdir temp_dir, can: temporary_files}
  - {in: std::fs::File tokio::fs::File, calls: create create_new, can: file_system_write}
  - {in: std::fs::File tokio::fs::File walkdir::WalkDir, calls: open new, can: file_system_read}
  - {under: std::fs::OpenOptions tokio::fs::OpenOptions, calls: write append truncate, can: file_system_write}

  # Network
  - {under: reqwest ureq surf, calls: get head post put patch delete request, by: http}
  - {under: std::net::TcpStream tokio::net::TcpStream tokio_tungstenite tonic, calls: connect connect_async, can: network_egress}
  - {under: octocrab, by: service}

  # Databases
  - {under: sqlx rusqlite tokio_postgres postgres mysql duckdb, calls: query query_* execute execute_batch prepare raw_sql, by: sql}
  - {under: diesel sea_orm mongodb redis, calls: delete delete_* del drop, can: database_write delete_action}
  - {under: diesel sea_orm mongodb redis, calls: insert* update* replace_one save set set_ex hset, can: database_write}
  - {under: diesel sea_orm mongodb redis, calls: find* load aggregate get hget*, can: database_read}

  # Secrets
  - {in: std::env, calls: var var_os vars vars_os, by: environment}
  - {under: keyring aws_sdk_secretsmanager, calls: get_password get_secret_value, can: read_secrets, minor: true}

  # Mail, chat and payments
  - {under: lettre teloxide serenity, calls: send send_message say, can: external_communication network_egress}
  - {in: stripe::Charge stripe::PaymentIntent stripe::Refund stripe::Payout stripe::Transfer, calls: create confirm capture, can: financial_action network_egress}

  # Clouds
  - {under: aws_sdk_s3 aws_sdk_ec2 aws_sdk_iam aws_sdk_dynamodb aws_sdk_lambda kube bollard, by: cloud}

  # Methods that mean one thing whatever their receiver
  - {in: "?", calls: execute query query_row prepare, by: maybe_sql}
  - {in: "?", calls: insert_one insert_many update_one update_many, can: database_write}
  - {in: "?", calls: delete_one delete_many, can: database_write delete_action}
