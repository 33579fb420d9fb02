standard: . builtins re copy str string operator itertools fnmatch
entries:
  # Programs and code
  - {in: subprocess, calls: run call check_call check_output Popen, sink: program, at: 0 args, shell: shell}
  - {in: subprocess, calls: getoutput getstatusoutput, sink: command, at: 0 cmd}
  - {in: os, calls: system popen, sink: command}
  - {in: os, calls: execv execve execvp execvpe posix_spawn posix_spawnp, sink: program, at: "1"}
  - {in: os, calls: startfile, sink: program}
  - {in: asyncio asyncio.subprocess, calls: create_subprocess_shell, sink: command, at: 0 cmd}
  - {in: asyncio asyncio.subprocess, calls: create_subprocess_exec, sink: program, at: 0..}
  - {in: anyio trio pty, calls: run_process open_process spawn, sink: program, at: 0 command}
  - {in: pexpect, calls: spawn run, sink: program, at: 0 1 args, line: "0"}
  - {under: paramiko fabric asyncssh invoke netmiko, calls: exec_command run sudo send_command, sink: command, at: 0 command}
  - {in: "?", calls: exec_command, sink: command, at: 0 command}
  - {under: docker, calls: exec_run, sink: program, at: 0 cmd, line: 0 cmd}
  - {in: "?", calls: exec_run, sink: program, at: 0 cmd, line: 0 cmd}
  - {under: ppadb adbutils uiautomator2, calls: shell, sink: command}
  - {in: "?", calls: shell, sink: command, on: "*device adb*"}
  - {under: e2b e2b_code_interpreter daytona daytona_sdk, calls: run exec, sink: command, at: 0 cmd command}
  - {under: e2b e2b_code_interpreter daytona daytona_sdk, calls: run_code code_run exec_cell, sink: code, at: 0 code}
  - {in: git.Repo.git git.Repo.init.git git.Repo.clone_from.git git.Git git.cmd.Git, sink: program, program: git, at: 0..}
  - {in: "?", calls: diff log show checkout branch blame add reset push pull fetch merge, on: git, sink: program, program: git, at: 0..}
  - {in: . builtins, calls: eval exec, sink: code}
  - {in: . builtins, calls: compile, gives: text}
  - {in: runpy, calls: run_path run_module, sink: code}
  - {in: importlib, calls: import_module, sink: code}
  - {in: pickle dill marshal cloudpickle, calls: loads, sink: code}
  - {in: yaml, calls: unsafe_load, sink: code}
  - {under: sympy, calls: sympify parse_expr, sink: code}
  - {in: numexpr pandas, calls: evaluate eval, sink: code}
  - {under: pandas, calls: query eval, sink: code, at: 0 expr}
  - {in: "?", calls: query eval, on: df *df dataframe, sink: code}
  - {under: jinja2 mako, calls: Template from_string, sink: code}
  - {under: langchain_experimental code IPython, calls: run runcode runsource run_cell, sink: code}
  - {under: playwright selenium pyppeteer, calls: evaluate execute_script, sink: code}
  - {in: "?", calls: evaluate execute_script, on: "*page *driver", sink: code}

  # Files
  - {in: . builtins io os codecs gzip bz2 lzma aiofiles tarfile shelve, calls: open, sink: path, at: 0 file name}
  - {in: os aiofiles.os, sink: path, at: 0 path name,
     calls: remove unlink rmdir removedirs mkdir makedirs chmod chown truncate listdir scandir walk chdir}
  - {in: os aiofiles.os shutil, calls: rename renames replace symlink link copy* move, sink: path, at: 0 1 src dst}
  - {in: shutil, calls: rmtree make_archive unpack_archive, sink: path}
  - {in: glob, calls: glob iglob, sink: path}
  - {in: zipfile sqlite3 aiosqlite, calls: ZipFile connect, sink: path}
  - {under: pathlib anyio.Path, calls: open glob rglob rename, sink: path, at: this}
  - {in: "?", sink: path, at: this,
     calls: open read_text read_bytes write_text write_bytes touch mkdir unlink rmdir iterdir rglob glob rename}
  - {in: pandas polars geopandas, calls: read_csv read_excel read_parquet read_json read_pickle read_table read_file scan_*, sink: path}
  - {in: "?", calls: to_csv to_excel to_parquet to_pickle write_csv savefig extractall save_as, sink: path}
  - {in: "?", calls: save, on: doc* *document wb workbook prs presentation img *image, sink: path}
  - {under: PIL pdfplumber fitz pymupdf pypdf PyPDF2 docx pptx openpyxl cv2 numpy torch joblib soundfile markitdown, sink: path,
     calls: open PdfReader Document Presentation load_workbook imread imwrite load loadtxt save convert}
  - {in: git git.Repo, calls: Repo init, sink: path, at: 0 path}
  - {in: git.Repo, calls: clone_from, sink: url, at: 0 url}
  - {in: git.Repo, calls: clone_from, sink: path, at: 1 to_path}
  - {in: git.Repo.index, calls: add, sink: path}
  - {under: boto3, calls: upload_file, sink: path, at: 0 Filename}
  - {under: boto3, calls: download_file, sink: path, at: 2 Filename}
  - {in: "?", calls: screenshot pdf, on: "*page", sink: path, at: path}
  - {in: "?", calls: set_input_files, sink: path, at: last}

  # Requests
  - {under: requests httpx aiohttp curl_cffi niquests cloudscraper, calls: get head options post put patch delete ws_connect,
     sink: url, at: 0 url}
  - {under: requests httpx aiohttp curl_cffi niquests urllib3, calls: request stream build_request, sink: url, at: 1 url}
  - {under: requests httpx aiohttp, calls: get post request, sink: sql, at: "*", statement: true}
  - {in: httpx aiohttp, calls: Client AsyncClient ClientSession, sink: url, at: base_url}
  - {in: "?", calls: get head post put patch delete, on: "*session http* *http_client", sink: url, at: 0 url}
  - {in: "?", calls: request, on: "*session *client", sink: url, at: 1 url}
  - {in: urllib.request, calls: urlopen Request urlretrieve, sink: url, at: 0 url}
  - {in: urllib.request, calls: urlretrieve, sink: path, at: 1 filename}
  - {in: http.client ftplib smtplib imaplib, calls: HTTPConnection HTTPSConnection FTP SMTP* IMAP4*, sink: url, at: 0 host}
  - {under: websockets websocket socket asyncio paramiko, calls: connect create_connection open_connection, sink: url,
     at: 0 host hostname}
  - {in: feedparser trafilatura, calls: parse fetch_url, sink: url}
  - {under: crawl4ai, calls: arun, sink: url, at: 0 url}
  - {in: "?", calls: goto, sink: url, at: 0 url}
  - {in: "?", calls: get, on: "*driver", sink: url}

  # Statements
  - under: >-
      sqlite3 aiosqlite psycopg psycopg2 psycopg_pool asyncpg pymysql aiomysql MySQLdb mysql mariadb pyodbc pymssql oracledb
      cx_Oracle duckdb snowflake clickhouse_connect clickhouse_driver chdb neo4j cassandra trino google.cloud.bigquery
      databricks pyspark teradatasql influxdb_client simple_salesforce
    calls: execute executemany executescript execute_query fetch fetchrow fetchval query query_* command sql run
    sink: sql
    at: 0 query sql
  - {under: sqlalchemy sqlmodel, calls: text exec_driver_sql, sink: sql}
  - {in: pandas polars, calls: read_sql* read_database, sink: sql, at: 0 sql}
  - {under: azure.kusto, calls: execute*, sink: sql, at: 1 query}
  - {in: "?", calls: execute_statement start_query_execution start_query, sink: sql, at: sql Sql QueryString queryString}

  # Values
  - {in: os.path posixpath, calls: join, gives: path}
  - {in: pathlib anyio, calls: Path PurePath PurePosixPath, gives: path}
  - {in: "?", calls: joinpath with_name, gives: path}
  - {in: "?", calls: resolve, gives: text, escape: links}
  - {in: os.path, calls: realpath, gives: text, escape: links}
  - {in: os.path posixpath os, calls: abspath normpath normcase expanduser expandvars dirname relpath splitext fspath, gives: text}
  - {in: os.path werkzeug.utils, calls: basename secure_filename, gives: part, escape: name}
  - {in: os.path, calls: commonpath commonprefix, gives: flattened}
  - {in: urllib.parse, calls: urljoin, gives: address}
  - {in: urllib.parse httpx yarl pydantic ipaddress socket textwrap base64 string, gives: text,
     calls: urlparse urlsplit urlunparse unquote* URL AnyUrl HttpUrl ip_address gethostbyname getaddrinfo dedent b64decode Template}
  - {in: urllib.parse, calls: quote quote_plus urlencode, gives: flattened, escape: encoded}
  - {in: shlex pipes, calls: quote, gives: part, escape: shell}
  - {in: shlex subprocess, calls: join list2cmdline, gives: flattened, escape: shell}
  - {in: shlex, calls: split, gives: split}
  - {in: json orjson yaml ast, calls: loads safe_load literal_eval, gives: parsed}
  - {in: json ., calls: dumps repr, gives: flattened, escape: data}
  - {in: re, calls: compile, gives: same}
  - {in: re, calls: sub, gives: replaced, at: string 2 repl 1}
  - {under: re, calls: search findall, gives: part, test: pattern}
  - {in: re, calls: split, gives: part}
  - {in: ., calls: set frozenset, gives: same}
  - {in: ., calls: dict, gives: record}
  - {in: ., calls: zip, gives: list}
  - {in: typing, calls: cast, gives: parsed}
  - {under: clickhouse_connect psycopg psycopg2 pymysql, gives: part, escape: statement,
     calls: format_query_value quote_identifier Identifier Literal escape_string}
  - {under: psycopg psycopg2, calls: SQL, gives: same}
  - {in: asyncio anyio.to_thread functools starlette.concurrency, calls: to_thread run_sync partial run_in_threadpool, gives: invoked}
  - {in: asyncio, calls: wait_for create_task run shield, gives: same}
  - {in: "?", calls: submit, gives: invoked}
  - {in: "?", calls: run_in_executor, gives: invoked, at: "1"}
  - {under: pydantic, calls: model_validate model_validate_json parse_obj parse_raw validate_python, gives: parsed}
  - {under: jinja2 mako, calls: render, gives: rendered}
  - {in: uuid datetime.datetime datetime.date, calls: UUID strptime fromisoformat, test: valid, asserts: true}
  - {in: ., calls: bytes, gives: text}
