# What else a piece of code depends on.

# Calls whose text arguments are parts of a path.
pathbuilders: join Join resolve Path PurePath URL open files joinpath with_name get of Combine PathBuf new
  getResource getResourceAsStream go:embed include_dir! FileSystemLoader PackageLoader ParseGlob
# Names that make a path relative to the source, so that even a README is the project's own.
anchors: __file__ __dirname meta go:embed include_str! getResource getResourceAsStream
# Calls whose paths the compiler reads from the folder of the source, and from nowhere else.
embedders: go:embed include_str! include_bytes!
# Words that a sentence has and a command line lacks. A sentence opens no file by its bare name.
prose: the an this these its your are will should
# Files that code names far more often in its user's project than in its own.
commonplace: README README.md readme.md LICENSE CHANGELOG.md CONTRIBUTING.md AGENTS.md CLAUDE.md Dockerfile Makefile
  .gitignore .env tsconfig.json requirements.txt setup.py __init__.py index.js index.ts index.html main.py main.go
# Files that describe a package. Code reads them for its name and version.
manifests: package.json package-lock.json pyproject.toml setup.cfg Cargo.toml go.mod pom.xml deno.json
# Calls that list a folder, and calls that load the module of a name.
listers: iter_modules walk_packages listdir iterdir scandir glob rglob globSync readdirSync readdir ReadDir
loaders: import_module __import__ spec_from_file_location run_path run_module require import
# Calls that change the object that they are given first.
reflection: setattr delattr set assign defineProperty deleteProperty merge addAll Copy
# Methods that a language calls by itself. Python's are known by their underscores.
hooks: toString toJSON valueOf then close Close Dispose DisposeAsync drop fmt equals hashCode String Error
  MarshalJSON UnmarshalJSON ServeHTTP RoundTrip
# Functions that run because their file is part of the program.
entrypoints: init

# In an open package, these calls need review wherever they stand: a global, or one of the calls in one
# of the modules.
dangerousglobals: eval exec Function
dangerousmodules: child_process execa cross-spawn shelljs zx node-pty vm fs fs-extra rimraf axios got undici Bun Deno
  subprocess os shutil pty pexpect sh asyncio pickle pathlib requests httpx aiohttp
  os/exec syscall net/http java.lang java.nio.file java.io System std tokio reqwest
dangerouscalls: exec execSync execFile execFileSync spawn spawnSync fork execa execaCommand
  runInNewContext runInThisContext rm rmSync unlink unlinkSync rmdir writeFile writeFileSync
  system popen Popen run call check_call check_output getoutput create_subprocess_shell create_subprocess_exec
  rmtree remove write_text write_bytes post put patch delete
  Command CommandContext Remove RemoveAll WriteFile ProcessBuilder deleteIfExists writeString
  Start ProcessStartInfo Delete WriteAllText remove_file remove_dir_all
# Decorators that only say how a method is called.
plaindecorators: staticmethod classmethod abstractmethod
# Library functions that hand back an object that was put in a container elsewhere.
lookups: resolve inject lookup getBean getInstance GetService GetRequiredService GetRequiredKeyedService Resolve Value
  getService
