data: json text data body headers stdout stderr rows toArray then
entries:
  # Processes and code
  - {in: child_process shelljs, calls: exec execSync, by: shell}
  - {in: child_process, calls: spawn spawnSync execFile execFileSync fork, by: program}
  - {in: execa, calls: execaCommand execaCommandSync, by: shell}
  - {in: execa cross-spawn node-pty tinyexec Bun Deno, calls: execa execaSync execaNode cross-spawn sync spawn spawnSync x Command, by: program}
  - {in: execa zx bun Bun, calls: $, by: program}
  - {in: . globalThis window, calls: eval Function, by: code}
  - {under: vm vm2 isolated-vm, calls: runIn* Script compileFunction run eval evalSync, by: code}
  - {under: ssh2 node-ssh dockerode, calls: exec execCommand, can: network_egress, by: shell}
  - {under: "@e2b e2b @daytonaio @vercel/sandbox", calls: run runCode runCommand codeRun executeCommand, by: code}
  - {under: "@e2b e2b @daytonaio @vercel/sandbox", calls: write writeFiles uploadFile, can: file_system_write}
  - {under: simple-git, calls: simple-git simpleGit, can: process_start}

  # Files
  - {in: fs fs/promises fs-extra graceful-fs, calls: open openSync, by: mode}
  - {in: fs fs/promises fs-extra graceful-fs Deno, calls: write* append* createWriteStream copy* cp cpSync rename* move* truncate* symlink* output*, can: file_system_write}
  - {in: fs fs/promises fs-extra graceful-fs Deno, calls: mkdir* ensure* chmod* chown*, can: file_system_write, minor: true}
  - {in: fs fs/promises fs-extra graceful-fs Deno os, calls: mkdtemp* makeTemp* tmpdir, can: temporary_files}
  - {in: fs fs/promises fs-extra graceful-fs Deno rimraf, calls: unlink* rm* remove* emptyDir* rimraf*, can: file_system_delete}
  - {in: fs fs/promises fs-extra graceful-fs Deno, calls: read* createReadStream opendir* glob*, can: file_system_read}
  - {in: glob fast-glob globby, can: file_system_read}
  - {in: Bun, calls: write, can: file_system_write}
  - {in: Bun, calls: file, can: file_system_read}

  # Network
  - {in: . globalThis global window, calls: fetch, by: http}
  - {in: node-fetch cross-fetch undici ofetch, calls: fetch request node-fetch cross-fetch ofetch $fetch, by: http}
  - {under: axios got ky superagent needle, calls: axios got ky get head post put patch delete request, by: http}
  - {in: http https, calls: request get, by: http}
  - {in: . ws net tls, calls: WebSocket EventSource XMLHttpRequest ws connect createConnection, can: network_egress}
  - {under: puppeteer puppeteer-core playwright playwright-core, calls: goto, can: untrusted_input, by: http}
  - {under: "exa-js @tavily @mendable/firecrawl-js firecrawl serpapi rss-parser duck-duck-scrape", calls: search* request extract getContents findSimilar* scrape* crawl* getJson parseURL, can: network_egress untrusted_input}
  - {under: "openai @anthropic-ai/sdk @google/genai", calls: create parse stream generate*, can: network_egress, minor: true}
  - {in: ai, calls: generateText streamText generateObject streamObject embed embedMany, can: network_egress, minor: true}
  - {under: "@octokit octokit @gitbeaker @notionhq/client @linear/sdk jira.js googleapis azure-devops-node-api twitter-api-v2", by: service}
  - {under: openapi-fetch, calls: GET POST PUT PATCH DELETE, by: http}

  # Databases
  - {under: "pg mysql mysql2 mssql oracledb sqlite sqlite3 better-sqlite3 bun:sqlite duckdb neo4j-driver @libsql @clickhouse @neondatabase @vercel/postgres @planetscale postgres snowflake-sdk", calls: query execute exec prepare sql unsafe command, by: sql}
  - {under: sqlite sqlite3 neo4j-driver, calls: run all get, by: sql}
  - {under: "@prisma/client drizzle-orm knex kysely typeorm sequelize", calls: $queryRaw* $executeRaw* raw query execute, by: maybe_sql}
  - {under: "@prisma/client drizzle-orm knex kysely typeorm sequelize @supabase mongodb mongoose firebase-admin @elastic @pinecone-database @qdrant chromadb", calls: delete* del destroy truncate drop* findOneAndDelete findByIdAndDelete, can: database_write delete_action}
  - {under: "@prisma/client drizzle-orm knex kysely typeorm sequelize @supabase mongodb mongoose firebase-admin @elastic @pinecone-database @qdrant chromadb", calls: create createMany createIndex* createCollection insert* update* upsert save replaceOne bulk* renameCollection findOneAnd* findByIdAndUpdate, can: database_write}
  - {under: "@prisma/client drizzle-orm knex kysely typeorm sequelize @supabase mongodb mongoose firebase-admin @elastic @pinecone-database @qdrant chromadb", calls: find* select* aggregate count* distinct search query listCollections, can: database_read}
  - {under: "redis ioredis @upstash/redis @vercel/kv", calls: del unlink flush* hdel hDel, can: database_write delete_action}
  - {under: "redis ioredis @upstash/redis @vercel/kv", calls: set setex setEx mset mSet hset hSet incr* decr* expire lpush lPush rpush rPush sadd sAdd zadd zAdd xadd xAdd publish, can: database_write}
  - {under: "redis ioredis @upstash/redis @vercel/kv", calls: get mget mGet hget* hGet* keys scan* lrange lRange smembers sMembers zrange zRange exists, can: database_read}
  - {under: "mem0ai supermemory", calls: add update, can: memory_write}

  # Secrets
  - {in: process.env Bun.env Deno.env, by: environment}
  - {under: "keytar @azure/keyvault-secrets @google-cloud/secret-manager @aws-sdk @kubernetes", calls: getPassword findCredentials getSecret accessSecretVersion GetSecretValueCommand readNamespacedSecret, can: read_secrets, minor: true}

  # Mail, chat and payments
  - {under: "nodemailer @sendgrid resend postmark discord.js telegraf node-telegram-bot-api @slack", calls: send sendMail sendEmail sendMessage postMessage, can: external_communication network_egress}
  - {under: "@slack", calls: history replies, can: network_egress untrusted_input}
  - {under: twilio mailgun.js, calls: create, can: external_communication network_egress}
  - {under: imapflow, calls: fetch fetchOne, can: network_egress untrusted_input private_data}
  - {under: stripe, within: charges paymentIntents refunds payouts transfers, calls: create confirm capture, can: financial_action network_egress}
  - {under: "ethers viem web3 @solana/web3.js ccxt", calls: sendTransaction sendSignedTransaction sendAndConfirmTransaction createOrder withdraw, can: financial_action network_egress}
  - {under: "stripe square @paypal plaid", by: service}

  # Clouds
  - {under: "@aws-sdk", calls: SendEmailCommand SendRawEmailCommand, can: external_communication}
  - {under: "@aws-sdk", calls: AttachRolePolicyCommand AttachUserPolicyCommand PutRolePolicyCommand PutUserPolicyCommand PutBucketPolicyCommand, can: cloud_write permission_change}
  - {under: "@aws-sdk", calls: CreateStackCommand UpdateStackCommand UpdateFunctionCodeCommand UpdateServiceCommand, can: cloud_write deploy_action}
  - {under: "@aws-sdk aws-sdk @google-cloud @azure/storage-blob @azure/arm-resources @kubernetes @vercel/blob dockerode cloudflare", by: cloud}

  # Methods that mean one thing whatever their receiver
  - {in: "?", calls: query execute exec prepare run all raw unsafe, by: maybe_sql}
  - {in: "?", calls: insertOne insertMany updateOne updateMany replaceOne bulkWrite createMany, can: database_write}
  - {in: "?", calls: deleteOne deleteMany dropCollection dropDatabase, can: database_write delete_action}
  - {in: "?", calls: writeFile writeFileSync, can: file_system_write}
  - {in: "?", calls: sendMail, can: external_communication network_egress}
