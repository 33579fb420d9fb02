implicit: System System.IO System.Net.Http
data: Content Headers
entries:
  # Processes and code
  - {in: System.Diagnostics.Process System.Diagnostics, calls: ProcessStartInfo, by: program}
  - {in: System.Diagnostics.Process CliWrap.Cli, calls: Start Wrap, by: program}
  - {under: Microsoft.CodeAnalysis.CSharp.Scripting.CSharpScript System.Management.Automation.PowerShell, calls: EvaluateAsync RunAsync AddScript, by: code}

  # Files
  - {in: System.IO.File System.IO.Directory System.IO.FileInfo System.IO.DirectoryInfo, calls: Delete, can: file_system_delete}
  - {in: System.IO.Directory, calls: CreateDirectory, can: file_system_write, minor: true}
  - {in: System.IO.Directory System.IO.Path, calls: CreateTemp* GetTemp*, can: temporary_files}
  - {in: System.IO.File System.IO.Directory System.IO.FileInfo, calls: Write* Append* Create CreateText OpenWrite Copy* Move* Replace, can: file_system_write}
  - {in: System.IO.File System.IO.Directory System.IO.DirectoryInfo, calls: Read* OpenRead OpenText GetFiles GetDirectories Enumerate*, can: file_system_read}
  - {in: System.IO, calls: StreamWriter, can: file_system_write, minor: true}

  # Network
  - {under: System.Net.Http.HttpClient System.Net.Http.IHttpClientFactory RestSharp.RestClient, calls: Get* Post* Put* Patch* Delete* Send SendAsync Execute*, by: http}
  - {in: System.Net.Http, calls: HttpRequestMessage, by: http}
  - {under: System.Net.WebClient System.Net.Sockets.TcpClient System.Net.WebSockets.ClientWebSocket, calls: Download* Upload* Connect*, can: network_egress}
  - {under: Octokit.GitHubClient Microsoft.Graph.GraphServiceClient, by: service}

  # Databases
  - {under: Microsoft.Data.SqlClient.SqlCommand System.Data.SqlClient.SqlCommand Npgsql.NpgsqlCommand Microsoft.Data.Sqlite.SqliteCommand MySqlConnector.MySqlCommand, calls: "*Command", by: sql}
  - {under: MongoDB.Driver.IMongoCollection MongoDB.Driver.MongoClient, calls: Find* Aggregate* Count*, can: database_read}
  - {under: Microsoft.EntityFrameworkCore.DbSet Microsoft.EntityFrameworkCore.DbContext, calls: Remove RemoveRange, can: database_write delete_action}

  # Secrets
  - {in: System.Environment, calls: GetEnvironmentVariable GetEnvironmentVariables, by: environment}
  - {under: Azure.Security.KeyVault.Secrets.SecretClient, calls: GetSecret GetSecretAsync, can: read_secrets, minor: true}

  # Mail, chat and payments
  - {under: System.Net.Mail.SmtpClient MailKit.Net.Smtp.SmtpClient SendGrid.SendGridClient, calls: Send*, can: external_communication network_egress}
  - {under: Stripe.ChargeService Stripe.PaymentIntentService Stripe.RefundService Stripe.PayoutService Stripe.TransferService, calls: Create* Confirm* Capture*, can: financial_action network_egress}

  # Clouds
  - {under: Amazon Azure.ResourceManager Azure.ResourceManager.ArmClient Amazon.S3.AmazonS3Client Amazon.S3.IAmazonS3 Azure.Storage Azure.Storage.Blobs.BlobClient Azure.Storage.Blobs.BlobContainerClient Azure.Storage.Blobs.BlobServiceClient Google.Cloud k8s.Kubernetes k8s.IKubernetes, by: cloud}

  # Methods that mean one thing whatever their receiver
  - {in: "?", calls: GetFromJsonAsync GetStringAsync PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync PostAsync, by: http}
  - {in: "?", calls: ExecuteDelete* DeleteOne* DeleteMany* EnsureDeleted*, can: database_write delete_action}
  - {in: "?", calls: SaveChanges SaveChangesAsync ExecuteUpdate* ExecuteNonQuery* InsertOne* InsertMany* UpdateOne* UpdateMany* StringSet*, can: database_write}
  - {in: "?", calls: ExecuteReader* ExecuteScalar*, can: database_read}
  - {in: "?", calls: Execute ExecuteAsync Query* ExecuteSql* FromSql*, by: maybe_sql}
