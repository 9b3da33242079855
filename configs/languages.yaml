# The languages that Gauntlet builds and runs. To change or add one, write just the keys that
# differ in ~/.config/gauntlet/languages.yaml, or in a file given with --languages.
# docs/languages.md describes every key and {placeholder}.
format: 1

# What a folder submission may hold that is no part of the program.
ignore:
  folders: [CMakeFiles, "cmake-build-*", "*.dSYM", node_modules, venv, target, x64, Debug, Release]
  files: ["*.pdf", "*.doc", "*.docx", "*.hwp", "*.hwpx", "*.pptx", "*.xlsx", "*.png", "*.jpg",
          "*.jpeg", "*.gif", "*.mp4", "*.zip", "*.exe", "*.pdb", "*.o", "*.obj", "*.class",
          "*.pyc", "*.gch"]

# The variables and files by which version managers choose a toolchain. A tool is asked where it
# really lives again only when one of these changes.
version_selectors:
  variables: [HOME, PYENV_VERSION, PYENV_ROOT, RUSTUP_TOOLCHAIN, RUSTUP_HOME, GOROOT]
  files: [~/.pyenv/version, $PYENV_ROOT/version, ~/.rustup/settings.toml,
          $RUSTUP_HOME/settings.toml, ~/.tool-versions, ~/.config/mise/config.toml]

# What is installed for programs that do not name it. All of them depend on the entries of `data`;
# scripts, and interpreted languages with no `libraries`, also on all that `modules` holds.
installed:
  data: [/usr/lib/locale, /usr/lib/locale/locale-archive, /usr/share/zoneinfo]
  modules: [/var/lib/dpkg/status, /var/lib/rpm, /var/lib/pacman/local, /var/lib/gems,
            "/usr/local/lib/site_*", "/usr/local/lib/*/perl", "/usr/local/share/perl*",
            /usr/local/share/lua]

languages:
  c:
    title: C
    extensions: [.c]
    headers: [.h]
    syntax: c
    entries: [main, solution]
    package: gcc
    tools: {compiler: gcc}
    flags: [-std=gnu17, -O2, -DONLINE_JUDGE]
    optional_flags:
      - [-static, -s, "-Wl,--gc-sections"]
    compile: ["{compiler}", -pipe, -o, "{out}/main", "-I{included}", -x, c, "{sources}", -x, none,
              "{flags}", "-idirafter{header_folders}", -pthread, -lm, "-Wl,-t"]
    reads:
      # For GCC, then for Clang. Unlike -MD, these gather the headers of several sources.
      environment: &report ["SUNPRO_DEPENDENCIES={report}", CC_PRINT_HEADERS=1,
                            "CC_PRINT_HEADERS_FILE={report}"]
      list: ["{compiler}", -M, -MG, "-I{included}", -x, c, "{sources}", "{flags}",
             "-idirafter{header_folders}", -pthread]
      headers: &headers [/usr/local/include, "/usr/local/include/*-linux-*", /usr/include,
                         "/usr/include/*-linux-*", "{compiler_root}/include"]
      libraries: &libraries [/usr/local/lib, /usr/local/lib64, "/usr/local/lib/*-linux-*", /usr/lib,
                             /usr/lib64, "/usr/lib/*-linux-*", "{compiler_root}/lib"]
    run: ["{dir}/main"]
    sanitize:
      flags: [-O1, -g, "-fsanitize=address,undefined", -fno-sanitize-recover=all]
      environment: [ASAN_OPTIONS=detect_leaks=0]
      time_factor: 4
      memory_allowance: 1GiB
    trace:
      script: trace/hooks.c
      flags: ["-fsanitize-coverage=trace-pc,trace-cmp"]
      prepare:
        command: ["{compiler}", -O2, -fPIE, -c, -o, "{out}/hooks.o", -x, c, "{script}"]
        flags: ["{prepared}/hooks.o"]
    probe: |
      #include <stdio.h>
      int main(void) { puts("ok"); }

  cpp:
    like: c
    title: C++
    aliases: [c++]
    extensions: [.cpp, .cc, .cxx, .c++]
    also_compiles: [.c]
    headers: [.h, .hpp, .hh, .hxx]
    package: g++
    tools: {compiler: g++}
    flags: [-std=gnu++20, -O2, -DONLINE_JUDGE]
    # lld links in half the time. C goes without, as its nested functions need an executable stack.
    optional_flags:
      - [-static, -s, -fuse-ld=lld, "-Wl,--gc-sections,-z,nostart-stop-gc,--threads=1"]
      - [-static, -s, "-Wl,--gc-sections"]
    # A program calls little of testlib. This leaves the rest out, which halves the compile.
    header_flags: {testlib.h: [-fwhole-program]}
    compile: ["{compiler}", -pipe, -o, "{out}/main", "-I{precompiled}", "-I{included}", -x, c++,
              "{sources}", -x, none, "{flags}", "-idirafter{header_folders}", -pthread, "-Wl,-t"]
    reads:
      environment: *report
      list: ["{compiler}", -M, -MG, "-I{included}", -x, c++, "{sources}", "{flags}",
             "-idirafter{header_folders}", -pthread]
      headers: *headers
      libraries: *libraries
    precompile:
      header: bits/stdc++.h
      command: ["{compiler}", -c, -o, "{out}/header", -x, c++-header, "{sources}", -x, none,
                "{flags}", -pthread, --param=ggc-min-heapsize=500000]
      # The header uses five kinds of string, whose members GCC would instantiate anew at the end of
      # every compile. Evaluating them here does that once, and declares nothing.
      warm_up: |
        #if __cpp_lib_constexpr_string >= 201907L
        static_assert([](auto... letters) {
          return ([](auto c) {
            std::basic_string<decltype(c)> s(20, c), t(s), u(s.data(), 3), v(s.begin(), s.end()),
                w(s.data()), x(std::move(v));
            s.append(t).assign(u).insert(0, t).replace(0, 1, u).erase(0, 1).push_back(c);
            s.resize(2), s.reserve(50), s.clear(), s += c, t = std::move(s), s = t, s.swap(t);
            return s == t;
          }(letters) && ...);
        }('a', L'a', u8'a', u'a', U'a'));
        #endif
    out_of_memory: ["instance of 'std::bad_alloc'"]
    probe: |
      #include <cstdio>
      int main() { std::puts("ok"); }

  python:
    title: Python
    aliases: [python3, python3numpy, py]
    extensions: [.py, .py3]
    interpreters: [python, python3, "python3.*"]
    entries: [__main__, main, solution]
    lone_name: main.py
    package: python3
    tools:
      interpreter:
        name: python3
        ask: [-I, -c, "import os, sys; print(os.path.realpath(sys.executable))"]
    # The active virtual environment takes the place of the user's own packages.
    visible: [&venv "$VIRTUAL_ENV/lib/p*3*/site-packages"]
    libraries:
      named_by: imports
      standard: ["{interpreter_root}/lib*/python3.*", "{interpreter_root}/lib*/python3.*/lib-dynload"]
      search: ["{interpreter_root}/lib*/python3*/*-packages",
               "{interpreter_root}/local/lib*/python3*/*-packages", *venv]
      startup: &startup ["*.pth", "__editable__*", "sitecustomize*", "usercustomize*"]
      package_marker: __init__.py
      variable: PYTHONPATH
    compile:
      - "{interpreter}"
      - -ISc
      - |
        import sys, tokenize
        sys.tracebacklimit = 0
        getattr(sys, "set_int_max_str_digits", int)(0)
        for name in sys.argv[1:]:
            try:
                text = tokenize.open(name).read()
            except (SyntaxError, UnicodeDecodeError):
                sys.exit(name + " is not UTF-8; save it as UTF-8")
            compile(text, name, "exec")
      - "{imported}"
    run: ["{interpreter}", "{flags}", "{dir}/{entry}"]
    environment: [PYTHONHASHSEED=0, PYTHONDONTWRITEBYTECODE=1, PYTHONUTF8=1, OPENBLAS_NUM_THREADS=1,
                  PYTHONINTMAXSTRDIGITS=0, PYTHONUSERBASE=$VIRTUAL_ENV]
    memory_allowance: 16MiB
    out_of_memory: ["\nMemoryError"]
    # Importing one of these must not print, read input or depend on the time or the process.
    warm:
      script: warm/python.py
      preload: [__future__, abc, array, bisect, builtins, calendar, cmath, codecs, collections,
                contextlib, copy, ctypes, dataclasses, datetime, decimal, difflib, enum, fractions,
                functools, gc, graphlib, hashlib, heapq, inspect, io, itertools, json, math, mmap,
                numbers, numpy, operator, os, pathlib, pickle, pprint, queue, random, re, resource,
                sortedcontainers, statistics, string, struct, sys, textwrap, threading, time,
                traceback, types, typing, unicodedata, warnings]
    trace:
      script: trace/python.py
      compile: ["{interpreter}", -IS, "{script}", "{out}", "{entry}", "{imported}"]
    probe: print("ok")

  pypy:
    like: python
    title: PyPy
    aliases: [pypy3]
    extensions: [.pypy]
    also_compiles: [.py]
    interpreters: [pypy, pypy3]
    package: pypy3
    tools:
      interpreter:
        name: pypy3
        ask: [-I, -c, "import os, sys; print(os.path.realpath(sys.executable))"]
    libraries:
      named_by: imports
      standard: ["{interpreter_root}/lib/pypy3.*"]
      search: ["{interpreter_root}/lib/p*3*/*-packages", "{interpreter_root}/local/lib/pypy3*/*-packages",
               *venv]
      startup: *startup
      package_marker: __init__.py
      variable: PYTHONPATH
    # By default the nursery follows the size of the processor's cache, and memory use with it.
    environment: [PYTHONHASHSEED=0, PYTHONDONTWRITEBYTECODE=1, PYTHONUTF8=1, PYPY_GC_NURSERY=4MB,
                  PYTHONINTMAXSTRDIGITS=0, PYTHONUSERBASE=$VIRTUAL_ENV]
    memory_allowance: 64MiB

  python2:
    like: python
    title: Python 2
    extensions: [.py2]
    also_compiles: [.py]
    interpreters: [python2, "python2.*"]
    package: python2
    tools:
      interpreter:
        name: python2
        ask: [-Ec, "import os, sys; print(os.path.realpath(sys.executable))"]
    libraries:
      named_by: imports
      standard: ["{interpreter_root}/lib*/python2.*"]
      search: ["{interpreter_root}/lib*/python2*/*-packages",
               "{interpreter_root}/local/lib*/python2*/*-packages"]
      startup: *startup
      package_marker: __init__.py
      variable: PYTHONPATH
    compile: []
    warm: false
    trace: false

  java:
    title: Java
    extensions: [.java]
    syntax: java
    entries: [Main, Solution]
    package: default-jdk-headless
    tools: {compiler: javac, java: java}
    compile: &javac ["{compiler}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
                     -J-Xmx1g, -encoding, UTF-8, -proc:none, -d, "{out}", "{flags}", "{sources}"]
    compile_server:
      replaces: *javac
      script: warm/CompileServer.java
      command: ["{compiler_root}/bin/java", -XX:+UseSerialGC, -XX:TieredStopAtLevel=1,
                -XX:-UsePerfData, -Xmn64m, -Xmx768m, "{script}", javac, "{compiler}", "{flags}"]
    # One array must fit the old generation, so the young one comes on top of the memory limit.
    run: ["{java}", -XX:+UseSerialGC, -XX:-UsePerfData, "-Djava.io.tmpdir={work}",
          -Xmn32m, -XX:InitialRAMPercentage=25,
          "-Xmx{heap_mib}m", -Xss1g, -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true, -cp, "{dir}",
          "{main_class}"]
    environment: ["LD_LIBRARY_PATH={java_root}/lib:{compiler_root}/lib", LC_ALL=C.UTF-8]
    memory_allowance: 96MiB
    out_of_memory: ["java.lang.OutOfMemoryError"]
    probe: |
      class Main { public static void main(String[] a) { System.out.println("ok"); } }

  kotlin:
    like: java
    title: Kotlin
    extensions: [.kt]
    syntax: plain
    entries: [MainKt, Main, SolutionKt]
    package: kotlin
    tools: {compiler: {name: kotlinc, version: [-version]}, java: java}
    compile: &kotlinc ["{compiler}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1,
                       -J-XX:-UsePerfData, -J-XX:-PrintWarnings, -J-Xmx1g,
                       "-Djava.io.tmpdir={work}", -nowarn, -d, "{out}", "{flags}", "{sources}"]
    compile_server:
      replaces: *kotlinc
      script: warm/CompileServer.java
      command: ["{java}", -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xmn64m,
                -Xmx768m, -XX:+UnlockDiagnosticVMOptions, -XX:-BytecodeVerificationRemote,
                "-Djava.io.tmpdir={work}", "{script}", kotlinc, "{compiler}", "{flags}"]
    compile_time: 2min
    run: ["{java}", -XX:+UseSerialGC, -XX:-UsePerfData, "-Djava.io.tmpdir={work}",
          -Xmn32m, -XX:InitialRAMPercentage=25,
          "-Xmx{heap_mib}m", -Xss1g, -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true, -cp,
          "{dir}:{compiler_root}/lib/kotlin-stdlib.jar", "{main_class}"]
    environment: ["JAVACMD={java}", "LD_LIBRARY_PATH={java_root}/lib", LC_ALL=C.UTF-8]
    probe: |
      fun main() { println("ok") }

  rust:
    title: Rust
    extensions: [.rs]
    syntax: c
    entries: [main, solution]
    package: rustc
    tools:
      compiler: {name: rustc, ask: [--print, sysroot]}
      linker: gcc
    libraries: {search: ["{compiler_root}/lib/rustlib/*/lib", "/usr/local/lib/lib*"]}
    flags: [--edition=2021, -Copt-level=2]
    optional_flags:
      - [-Ctarget-feature=+crt-static, -Cstrip=symbols]
    compile: ["{compiler}", --crate-name, main, "-Clinker={linker}", -o, "{out}/main", "{flags}",
              "{entry}"]
    compile_environment: ["LD_LIBRARY_PATH={compiler_root}/lib"]
    run: ["{dir}/main"]
    out_of_memory: ["memory allocation of "]
    probe: |
      fn main() { println!("ok"); }

  go:
    title: Go
    aliases: [golang]
    extensions: [.go]
    syntax: c
    entries: [main, solution]
    lone_name: main.go
    package: golang-go
    tools:
      compiler: {name: go, ask: [env, GOROOT], version: [version]}
    libraries: {named_by: imports, standard: ["{compiler_root}/src"]}
    compile: ["{compiler}", build, "-ldflags=-s -w", -o, "{out}/main", "{flags}", "{siblings}"]
    compile_environment: ["GOROOT={compiler_root}", CGO_ENABLED=0, GOPROXY=off, GOTOOLCHAIN=local,
                          "GODEBUG=installgoroot=all,goindex=0", GO_TELEMETRY_CHILD=2]
    # Since 1.20, Go ships no compiled standard library. It checks each of these packages against
    # its source and flags before it uses it, and compiles any other with the program.
    prepare:
      unless: ["{compiler_root}/pkg/*/fmt.a"]
      command:
        - /bin/sh
        - -c
        - |
          go=$0 folder=$PWD/$1
          shift
          packages=$("$go" list -e -deps -f '{{if .Standard}}{{.ImportPath}}{{ end }}' \
            bufio bytes cmp container/heap container/list container/ring encoding/json flag fmt \
            io/ioutil log maps math/big math/cmplx math/rand regexp slices sort strconv strings)
          GOGC=400 exec "$go" install -pkgdir "$folder" -gcflags=all=-dwarf=false "$@" $packages
        - "{compiler}"
        - "{out}"
        - "{flags}"
      flags: ["-pkgdir={prepared}", -gcflags=all=-dwarf=false]
    compile_time: 1min
    run: ["{dir}/main"]
    environment: ["GOMEMLIMIT={memory_mib}MiB"]
    memory_allowance: 16MiB
    out_of_memory: ["runtime: out of memory"]
    probe: |
      package main
      import "fmt"
      func main() { fmt.Println("ok") }

  javascript:
    title: JavaScript
    aliases: [js, node]
    extensions: [.js, .mjs, .cjs]
    interpreters: [node, nodejs]
    entries: [main, index, solution]
    package: nodejs
    tools:
      interpreter: {name: node, ask: [-p, process.execPath]}
    libraries:
      named_by: imports
      search: [/node_modules, "{interpreter_root}/lib/node", /usr/share/nodejs, /usr/lib/nodejs,
               "/usr/lib/*-linux-*/nodejs"]
    compile: ["{interpreter}", --check, "{entry}"]
    run: ["{interpreter}", "--max-old-space-size={memory_mib}", --stack-size=1000000,
          "{flags}", "{dir}/{entry}"]
    memory_allowance: 96MiB
    out_of_memory: ["JavaScript heap out of memory"]
    probe: console.log("ok")

  shell:
    title: Shell
    aliases: [bash, sh]
    extensions: [.sh, .bash]
    entries: [main, solution]
    auxiliary: true
    package: bash
    tools: {interpreter: bash}
    libraries: {named_by: words, standard: [/usr/bin, /bin], search: [/usr/local/bin]}
    run: ["{interpreter}", "{flags}", "{dir}/{entry}"]
    may_fork: true
    probe: echo ok

  # ELF files and #! scripts, which start as they are.
  executable:
    title: Executable
    libraries: {named_by: words, standard: [/usr/bin, /bin], search: [/usr/local/bin, "/usr/local/lib/lib*"]}
    # For the compilers that a build script starts.
    reads: {environment: *report, headers: [/usr/local/include, /usr/include]}

  # Source code that is JE, never the author's zero, until a language is added for it.
  other:
    title: Other languages
    auxiliary: true
    extensions: [.a68, .adb, .apl, .cl, .cob, .cr, .cs, .d, .dart, .erl, .ex, .f90, .fs, .fth, .hs,
                 .jl, .lisp, .lua, .m, .ml, .nim, .odin, .pas, .php, .pl, .pm, .r, .rb, .rkt,
                 .scala, .sim, .sno, .ss, .st, .swift, .ts, .vb, .zig]
