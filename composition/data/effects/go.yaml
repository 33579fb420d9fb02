data: Header Body URL
entries:
  # Processes and code
  - {in: os/exec, calls: Command CommandContext, by: program}
  - {in: os syscall, calls: StartProcess Exec ForkExec, by: program}
  - {under: golang.org/x/crypto/ssh, calls: Run Start Output CombinedOutput, can: network_egress, by: shell}
  - {under: github.com/dop251/goja github.com/traefik/yaegi github.com/yuin/gopher-lua, calls: RunString RunScript Eval DoString, by: code}

  # Files
  - {in: os io/ioutil, calls: WriteFile Create OpenFile Rename Chmod Chown Symlink Link Truncate, can: file_system_write}
  - {in: os io/ioutil, calls: Mkdir MkdirAll, can: file_system_write, minor: true}
  - {in: os io/ioutil, calls: MkdirTemp CreateTemp TempFile TempDir, can: temporary_files}
  - {in: os, calls: Remove RemoveAll, can: file_system_delete}
  - {in: os io/ioutil path/filepath, calls: ReadFile Open ReadDir Walk WalkDir Glob, can: file_system_read}

  # Network
  - {in: net/http net/http.Client net/http.DefaultClient, calls: Get Head Post PostForm NewRequest NewRequestWithContext, by: http}
  - {in: net/http.Client net/http.DefaultClient net/http.RoundTripper, calls: Do RoundTrip, can: network_egress}
  - {under: github.com/go-resty/resty github.com/hashicorp/go-retryablehttp, calls: Get Post Put Patch Delete Execute NewRequest*, by: http}
  - {under: net crypto/tls google.golang.org/grpc github.com/gorilla/websocket, calls: Dial* NewClient, can: network_egress}
  - {under: github.com/google/go-github github.com/shurcooL/githubv4 gitlab.com/gitlab-org/api/client-go github.com/xanzy/go-gitlab github.com/hashicorp/go-tfe google.golang.org/api github.com/grafana/grafana-openapi-client-go, by: service}

  # Databases
  - {under: database/sql github.com/jackc/pgx github.com/jmoiron/sqlx, calls: Exec* Query* Prepare* NamedExec* Select* MustExec, by: sql}
  - {under: gorm.io/gorm, calls: Exec Raw, by: sql}
  - {under: gorm.io/gorm go.mongodb.org/mongo-driver, calls: Delete* Drop* FindOneAndDelete, can: database_write delete_action}
  - {under: gorm.io/gorm go.mongodb.org/mongo-driver, calls: Create* Save Update* Insert* ReplaceOne BulkWrite FindOneAnd*, can: database_write}
  - {under: gorm.io/gorm go.mongodb.org/mongo-driver, calls: Find* First Count* Aggregate, can: database_read}
  - {under: github.com/redis/go-redis github.com/go-redis/redis, calls: Del Unlink Flush* HDel, can: database_write delete_action}
  - {under: github.com/redis/go-redis github.com/go-redis/redis, calls: Set SetEx SetNX MSet HSet LPush RPush SAdd ZAdd XAdd Incr* Expire, can: database_write}
  - {under: github.com/redis/go-redis github.com/go-redis/redis, calls: Get MGet HGet* Keys Scan LRange SMembers ZRange*, can: database_read}

  # Secrets
  - {in: os, calls: Getenv LookupEnv Environ, by: environment}
  - {under: github.com/aws github.com/zalando/go-keyring cloud.google.com/go/secretmanager, calls: GetSecretValue AccessSecretVersion, can: read_secrets, minor: true}

  # Mail, chat and payments
  - {under: net/smtp gopkg.in/gomail.v2 github.com/slack-go/slack github.com/bwmarrin/discordgo github.com/twilio github.com/sendgrid, calls: SendMail DialAndSend PostMessage* SendMessage* PostWebhook* ChannelMessageSend* CreateMessage Send, can: external_communication network_egress}
  - {under: github.com/slack-go/slack, calls: GetConversationHistory* GetConversationReplies* SearchMessages* SearchContext, can: network_egress untrusted_input}
  - {under: github.com/stripe/stripe-go, calls: New Confirm Capture, within: charge paymentintent refund payout transfer, can: financial_action network_egress}
  - {under: github.com/stripe/stripe-go github.com/slack-go/slack, by: service}

  # Clouds
  - {under: github.com/aws/aws-sdk-go-v2/service github.com/aws/aws-sdk-go/service cloud.google.com/go github.com/Azure/azure-sdk-for-go k8s.io/client-go/kubernetes k8s.io/client-go/dynamic sigs.k8s.io/controller-runtime/pkg/client github.com/docker/docker/client, by: cloud}
  - {under: helm.sh/helm, calls: NewInstall NewUpgrade NewUninstall NewRollback, can: cloud_write deploy_action}

  # Methods that mean one thing whatever their receiver
  - {in: "?", calls: Exec ExecContext Query QueryContext QueryRow QueryRowContext, by: maybe_sql}
  - {in: "?", calls: InsertOne InsertMany UpdateOne UpdateMany, can: database_write}
  - {in: "?", calls: DeleteOne DeleteMany, can: database_write delete_action}
  - {in: "?", calls: PostMessageContext, can: external_communication network_egress}
