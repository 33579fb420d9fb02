data: json text content stdout stderr headers decode read read_text fetchall fetchone find_one hgetall getenv data name stem suffix
entries:
  # Processes and code
  - {in: subprocess, calls: run call check_call check_output Popen, by: program}
  - {in: subprocess, calls: getoutput getstatusoutput, by: shell}
  - {in: os, calls: system popen, by: shell}
  - {in: os, calls: execl* execv* spawn* posix_spawn* startfile, by: program}
  - {in: asyncio asyncio.subprocess, calls: create_subprocess_shell, by: shell}
  - {in: asyncio asyncio.subprocess anyio, calls: create_subprocess_exec run_process open_process, by: program}
  - {in: pty pexpect, calls: spawn run, by: program}
  - {in: . builtins, calls: eval exec, by: code}
  - {in: runpy, calls: run_path run_module, by: code}
  - {in: pickle dill marshal, calls: loads, by: code}
  - {under: paramiko fabric asyncssh, calls: exec_command run sudo, can: network_egress, by: shell}
  - {under: docker, calls: exec_run run, by: shell}
  - {under: e2b e2b_code_interpreter daytona daytona_sdk bedrock_agentcore.tools, calls: run run_code execute_code execute_command code_run exec exec_cell, by: code}
  - {under: langchain_experimental code IPython, calls: run runcode runsource run_cell, by: code}

  # Files
  - {in: . builtins io codecs gzip bz2 aiofiles tarfile, calls: open, by: mode}
  - {in: zipfile, calls: ZipFile, by: mode}
  - {in: os aiofiles.os, calls: remove unlink rmdir removedirs, can: file_system_delete}
  - {in: os aiofiles.os, calls: rename renames replace symlink link truncate, can: file_system_write}
  - {in: os aiofiles.os, calls: mkdir makedirs chmod chown, can: file_system_write, minor: true}
  - {in: os glob, calls: listdir scandir walk glob iglob, can: file_system_read}
  - {in: shutil, calls: rmtree, can: file_system_delete}
  - {in: shutil, calls: copy* move make_archive unpack_archive chown, can: file_system_write}
  - {in: tempfile, calls: mkstemp mkdtemp NamedTemporaryFile TemporaryDirectory, can: temporary_files}
  - {under: pathlib anyio.Path, calls: open, by: mode}
  - {under: pathlib anyio.Path, calls: write_text write_bytes touch rename chmod symlink_to, can: file_system_write}
  - {under: pathlib anyio.Path, calls: mkdir, can: file_system_write, minor: true}
  - {under: pathlib anyio.Path, calls: unlink rmdir, can: file_system_delete}
  - {under: pathlib anyio.Path, calls: read_text read_bytes iterdir glob rglob, can: file_system_read}
  - {under: zipfile tarfile, calls: extract extractall, can: file_system_write}
  - {in: pandas polars, calls: read_csv read_excel read_parquet read_json, can: file_system_read}
  - {in: pandas, calls: read_sql*, by: sql}

  # Network
  - {under: requests httpx aiohttp curl_cffi niquests, calls: post put patch delete request stream, by: http}
  - {under: requests httpx aiohttp curl_cffi niquests, calls: get head options send ws_connect, by: http}
  - {in: urllib.request, calls: urlopen Request, by: http}
  - {in: urllib.request, calls: urlretrieve, can: file_system_write, by: http}
  - {under: urllib3 http.client httplib2, calls: request urlopen, by: http}
  - {under: socket websockets websocket ftplib grpc, calls: connect create_connection sendto FTP FTP_TLS *secure_channel, can: network_egress}
  - {in: asyncio, calls: open_connection, can: network_egress}
  - {under: playwright selenium, calls: goto, can: untrusted_input, by: http}
  - {under: playwright selenium, calls: evaluate execute_script, by: code}
  - {under: tavily duckduckgo_search ddgs exa_py firecrawl serpapi wikipedia feedparser trafilatura praw, calls: search* text news extract scrape* crawl* get_contents get_dict parse fetch_url summary page subreddit, can: network_egress untrusted_input}
  - {under: openai anthropic google.genai google.generativeai litellm, calls: create parse stream generate* *completion, can: network_egress, minor: true}
  - {under: yfinance, calls: Ticker download, can: network_egress}
  - {under: github gitlab jira atlassian notion_client googleapiclient tweepy, by: service}

  # Databases
  - {under: sqlite3 aiosqlite psycopg psycopg2 psycopg_pool asyncpg pymysql aiomysql MySQLdb mysql pyodbc pymssql oracledb duckdb snowflake clickhouse_connect clickhouse_driver chdb neo4j cassandra trino google.cloud.bigquery, calls: execute executemany executescript execute_query fetch fetchrow fetchval query command sql run, by: sql}
  - {under: sqlalchemy sqlmodel, calls: text execute exec exec_driver_sql, by: maybe_sql}
  - {under: sqlalchemy sqlmodel django.db peewee, calls: delete drop_all, can: database_write delete_action}
  - {under: sqlalchemy sqlmodel django.db peewee, calls: add add_all merge insert update save create bulk_*, can: database_write}
  - {under: sqlalchemy sqlmodel django.db peewee, calls: select query scalars scalar filter, can: database_read}
  - {under: redis valkey aioredis pymemcache redis.Redis.json, calls: delete delete_many flush_all unlink flushdb flushall hdel xdel getdel xtrim xgroup_destroy dropindex, can: database_write delete_action}
  - {under: redis valkey aioredis pymemcache redis.Redis.json, calls: set setex setnx mset getset append incr* decr* expire* pexpire* persist rename* hset* hmset hincr* lpush* rpush* lpop rpop blpop brpop lset lrem ltrim linsert sadd srem spop smove zadd zrem* zincrby zpop* xadd xack xgroup_create xreadgroup publish create_index config_set, can: database_write}
  - {under: redis valkey aioredis pymemcache redis.Redis.json, calls: get mget exists keys scan* type ttl hget* hmget hexists hkeys lrange llen lindex smembers scard zrange* zscore xrange xread search info dbsize client_list, can: database_read}
  - {under: redis valkey aioredis pymemcache redis.Redis.json, calls: execute_command eval, by: sql}
  - {under: pymongo motor, calls: delete_* drop drop_* find_one_and_delete, can: database_write delete_action}
  - {under: pymongo motor, calls: insert_* update_* replace_one bulk_write create_* find_one_and_*, can: database_write}
  - {under: pymongo motor, calls: find find_one aggregate count_documents distinct list_*, can: database_read}
  - {under: supabase elasticsearch opensearchpy chromadb qdrant_client pinecone weaviate pymilvus google.cloud.firestore firebase_admin.firestore, calls: delete delete_* drop_*, can: database_write delete_action}
  - {under: supabase elasticsearch opensearchpy chromadb qdrant_client pinecone weaviate pymilvus google.cloud.firestore firebase_admin.firestore, calls: insert upsert update add set index bulk create_collection, can: database_write}
  - {under: supabase elasticsearch opensearchpy chromadb qdrant_client pinecone weaviate pymilvus google.cloud.firestore firebase_admin.firestore, calls: select search query query_points stream, can: database_read}
  - {under: influxdb_client, calls: write, can: database_write}
  - {under: mem0, calls: add update, can: memory_write}

  # Secrets
  - {in: os.environ, by: environment}
  - {in: os, calls: getenv, by: environment}
  - {under: keyring hvac azure.keyvault google.cloud.secretmanager google.cloud.secretmanager_v1 boto3 kubernetes, calls: get_password read_secret* get_secret get_secret_value access_secret_version read_namespaced_secret, can: read_secrets, minor: true}

  # Mail, chat and payments
  - {under: smtplib aiosmtplib sendgrid resend yagmail django.core.mail, calls: send send_* sendmail, can: external_communication network_egress}
  - {under: imaplib poplib imapclient, calls: fetch retr, can: network_egress untrusted_input private_data}
  - {under: slack_sdk slack_bolt discord telegram, calls: chat_post* files_upload* send send_message, can: external_communication network_egress}
  - {under: slack_sdk slack_bolt, calls: conversations_history conversations_replies search_messages, can: network_egress untrusted_input}
  - {under: twilio, calls: create, can: external_communication network_egress}
  - {under: stripe, within: Charge PaymentIntent Refund Payout Transfer charges payment_intents refunds payouts transfers, calls: create* confirm* capture*, can: financial_action network_egress}
  - {under: web3 ccxt alpaca braintree, calls: send_transaction send_raw_transaction create_order submit_order withdraw sale refund, can: financial_action network_egress}
  - {under: stripe square paypalrestsdk plaid, by: service}

  # Clouds
  - {under: boto3 aioboto3 botocore, calls: execute_statement batch_execute_statement, by: sql}
  - {under: boto3 aioboto3 botocore, calls: send_email send_raw_email, can: external_communication}
  - {under: boto3 aioboto3 botocore, calls: attach_role_policy attach_user_policy attach_group_policy put_role_policy put_user_policy put_bucket_policy add_user_to_group, can: cloud_write permission_change}
  - {under: boto3 aioboto3 botocore, calls: create_stack update_stack execute_change_set update_function_code update_service, can: cloud_write deploy_action}
  - {under: boto3 aioboto3 botocore, calls: get_* describe_* list_* head_* batch_get_* query scan download_file*, can: cloud_read}
  - {under: boto3 aioboto3 botocore google.cloud azure.mgmt azure.storage kubernetes kubernetes_asyncio docker, by: cloud}

  # Methods that mean one thing whatever their receiver
  - {in: "?", calls: execute executemany executescript execute_query query fetch fetchrow sql run, by: maybe_sql}
  - {in: "?", calls: write_text write_bytes to_excel to_parquet savefig, can: file_system_write}
  - {in: "?", calls: read_text read_bytes iterdir rglob, can: file_system_read}
  - {in: "?", calls: unlink rmdir, can: file_system_delete}
  - {in: "?", calls: insert_one insert_many update_one update_many replace_one hset lpush rpush sadd zadd xadd setex, can: database_write}
  - {in: "?", calls: delete_one delete_many drop_collection flushdb flushall hdel, can: database_write delete_action}
  - {in: "?", calls: put_object put_item upload_fileobj run_instances, can: cloud_write}
  - {in: "?", calls: delete_object delete_objects delete_bucket terminate_instances, can: cloud_write delete_action}
  - {in: "?", calls: attach_role_policy attach_user_policy put_role_policy put_user_policy create_access_key, can: cloud_write permission_change}
  - {in: "?", calls: get_secret_value access_secret_version, can: read_secrets, minor: true}
  - {in: "?", calls: sendmail chat_postMessage, can: external_communication network_egress}
  - {in: "?", calls: exec_command, by: shell}
