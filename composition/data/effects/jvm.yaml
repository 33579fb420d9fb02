implicit: java.lang kotlin.io
data: body getBody headers getHeaders
entries:
  # Processes and code
  - {under: java.lang.Runtime, calls: exec, by: program}
  - {under: java.lang.ProcessBuilder, calls: ProcessBuilder command, by: program}
  - {under: java.lang.ProcessBuilder org.apache.commons.exec org.zeroturnaround.exec, calls: start execute, can: process_start}
  - {under: javax.script groovy.lang org.graalvm.polyglot jdk.jshell org.mozilla.javascript, calls: eval evaluate evaluateString, by: code}

  # Files
  - {in: java.nio.file.Files, calls: write* newBufferedWriter newOutputStream createFile copy move setPosix* createSymbolicLink, can: file_system_write}
  - {in: java.nio.file.Files, calls: createDirector*, can: file_system_write, minor: true}
  - {in: java.nio.file.Files java.io.File, calls: createTemp*, can: temporary_files}
  - {in: java.nio.file.Files, calls: delete deleteIfExists, can: file_system_delete}
  - {in: java.nio.file.Files, calls: read* lines list walk* find newBufferedReader newInputStream newDirectoryStream, can: file_system_read}
  - {in: java.io, calls: FileWriter FileOutputStream, can: file_system_write}
  - {in: java.io, calls: FileReader FileInputStream, can: file_system_read}
  - {in: java.io, calls: RandomAccessFile, by: mode}
  - {in: java.io.File, calls: delete deleteRecursively, can: file_system_delete}
  - {in: java.io.File, calls: createNewFile renameTo writeText writeBytes appendText copyTo bufferedWriter, can: file_system_write}
  - {in: java.io.File, calls: mkdir mkdirs, can: file_system_write, minor: true}
  - {in: java.io.File, calls: list listFiles readText readBytes readLines bufferedReader, can: file_system_read}
  - {in: org.apache.commons.io.FileUtils cn.hutool.core.io.FileUtil, calls: write* copy* move*, can: file_system_write}
  - {in: org.apache.commons.io.FileUtils, calls: delete* forceDelete cleanDirectory, can: file_system_delete}
  - {in: org.apache.commons.io.FileUtils cn.hutool.core.io.FileUtil, calls: read*, can: file_system_read}

  # Network
  - {under: java.net.http, calls: send sendAsync, can: network_egress}
  - {under: java.net.http, calls: GET POST PUT DELETE method uri, by: http}
  - {under: java.net.URL java.net.URI java.net.HttpURLConnection java.net.Socket, calls: openConnection openStream readText Socket, can: network_egress}
  - {under: java.net.URL java.net.URI java.net.HttpURLConnection, calls: setRequestMethod, by: http}
  - {under: okhttp3.Request, calls: post put patch delete method url, by: http}
  - {under: okhttp3.OkHttpClient, calls: newCall, can: network_egress}
  - {under: org.springframework.web.client.RestTemplate org.springframework.web.client.RestClient org.springframework.web.reactive.function.client.WebClient, calls: get getFor* post postFor* put patch patchFor* delete exchange, by: http}
  - {under: io.ktor.client io.ktor.client.HttpClient org.apache.hc.client5.http.async.methods jakarta.ws.rs.client javax.ws.rs.client, calls: get post put patch delete request, by: http}
  - {under: org.apache.http.client.methods org.apache.hc.client5.http.classic.methods, calls: HttpGet HttpPost HttpPut HttpPatch HttpDelete, by: http}
  - {in: org.jsoup.Jsoup, calls: connect, can: untrusted_input, by: http}
  - {under: org.kohsuke.github org.gitlab4j, by: service}

  # Databases
  - {under: java.sql javax.sql, calls: executeUpdate executeBatch executeLargeUpdate, can: database_write, by: maybe_sql}
  - {under: java.sql javax.sql, calls: executeQuery getTables getColumns, can: database_read, by: maybe_sql}
  - {under: java.sql javax.sql, calls: execute prepareStatement prepareCall, by: sql}
  - {under: org.springframework.jdbc, calls: update batchUpdate, can: database_write, by: maybe_sql}
  - {under: org.springframework.jdbc jakarta.persistence javax.persistence org.hibernate, calls: query* execute sql createQuery createNativeQuery, by: sql}
  - {under: org.springframework.data jakarta.persistence.EntityManager javax.persistence.EntityManager org.hibernate io.quarkus.hibernate com.mongodb.client org.jooq org.jetbrains.exposed, calls: delete* remove drop, can: database_write delete_action}
  - {under: org.springframework.data jakarta.persistence.EntityManager javax.persistence.EntityManager org.hibernate io.quarkus.hibernate com.mongodb.client org.jooq org.jetbrains.exposed, calls: save* persist* merge insert* update* replaceOne, can: database_write}
  - {under: org.springframework.data jakarta.persistence.EntityManager javax.persistence.EntityManager org.hibernate io.quarkus.hibernate com.mongodb.client org.jooq org.jetbrains.exposed, calls: find* listAll select* count* aggregate, can: database_read}
  - {under: redis.clients.jedis io.lettuce, calls: del unlink flushDB flushAll hdel, can: database_write delete_action}
  - {under: redis.clients.jedis io.lettuce, calls: set setex hset lpush rpush sadd zadd incr* expire, can: database_write}
  - {under: redis.clients.jedis io.lettuce, calls: get hget* keys scan lrange smembers, can: database_read}

  # Secrets
  - {in: java.lang.System, calls: getenv, by: environment}
  - {under: software.amazon.awssdk com.azure.security.keyvault com.google.cloud.secretmanager, calls: getSecretValue getSecret accessSecretVersion, can: read_secrets, minor: true}

  # Mail, chat and payments
  - {under: jakarta.mail javax.mail org.springframework.mail io.quarkus.mailer com.slack.api, calls: send sendMessage chatPostMessage, can: external_communication network_egress}
  - {under: com.twilio, calls: create, can: external_communication network_egress}
  - {under: com.stripe.model.Charge com.stripe.model.PaymentIntent com.stripe.model.Refund com.stripe.model.Payout com.stripe.model.Transfer, calls: create confirm capture, can: financial_action network_egress}
  - {under: com.stripe.model com.stripe.StripeClient, by: service}

  # Clouds
  - {under: software.amazon.awssdk.services com.amazonaws.services com.google.cloud com.azure io.fabric8.kubernetes.client io.kubernetes.client.openapi.apis com.github.dockerjava, by: cloud}

  # Methods that mean one thing whatever their receiver
  - {in: "?", calls: executeUpdate, can: database_write, by: maybe_sql}
  - {in: "?", calls: execute executeQuery prepareStatement query queryFor* update createQuery createNativeQuery, by: maybe_sql}
  - {in: "?", calls: saveAndFlush insertOne insertMany updateOne updateMany, can: database_write}
  - {in: "?", calls: deleteById deleteAllById deleteOne deleteMany, can: database_write delete_action}
  - {in: "?", calls: writeText appendText, can: file_system_write}
  - {in: "?", calls: deleteRecursively, can: file_system_delete}
