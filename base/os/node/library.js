// What C imports from Node.js: a library for emscripten's linker, which copies each function's text into the program.
// So a function sees only the runtime's names, and those that begin with "$" here. imports.h declares the others.
// Each thread calls Node.js for itself, except where a function is marked as proxied to the main thread.
const library = {
  $node: {},
  $node__postset: "['fs', 'os', 'tty', 'child_process'].forEach(name => node[name] = require(name));",

  // A path stays bytes, since a name on Linux need not be UTF-8.
  $bytesAt: function(text) {
    return Buffer.from(HEAPU8.slice(text, HEAPU8.indexOf(0, text)));
  },

  // Copies bytes or a string to the heap, with a NUL after it.
  $toHeap: function(text) {
    const bytes = Buffer.from(text);
    const copy = _malloc(bytes.length + 1);
    if (!copy) return -ERRNO_CODES["ENOMEM"];
    HEAPU8.set(bytes, copy);
    HEAPU8[copy + bytes.length] = 0;
    return copy;
  },

  $errnoOf: function(error) {
    return ERRNO_CODES[error.code] || ERRNO_CODES["EIO"];
  },

  $attempt: function(work) {
    try {
      return work() || 0;
    } catch (error) {
      return -errnoOf(error);
    }
  },

  $pause: function(milliseconds) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  },

  // Tries again after each of the errors that `codes` lists, for up to that many hundredths of a second.
  $persist: function(codes, tries, work) {
    for (;; pause(10)) {
      try {
        return work();
      } catch (error) {
        if (!codes.includes(error.code) || --tries <= 0) throw error;
      }
    }
  },

  gh_node_status: function(path, descriptor, out) {
    return attempt(() => {
      const exact = {bigint: true};
      const status = path ? node.fs.statSync(bytesAt(path), exact) : node.fs.fstatSync(descriptor, exact);
      new BigUint64Array(HEAPU8.buffer, out, 3).set([status.size, status.dev, status.ino]);
      return status.isFile() ? 0 : status.isDirectory() ? 1 : 2;
    });
  },
  gh_node_is_link: function(path) {
    return attempt(() => Number(node.fs.lstatSync(bytesAt(path)).isSymbolicLink()));
  },
  gh_node_open: function(path, access) {
    const {O_RDONLY, O_WRONLY, O_NONBLOCK} = node.fs.constants;
    return attempt(() => node.fs.openSync(bytesAt(path), [O_RDONLY, O_RDONLY | O_NONBLOCK, O_WRONLY, "wx"][access]));
  },
  gh_node_close: function(descriptor) {
    return attempt(() => node.fs.closeSync(descriptor));
  },
  gh_node_read: function(descriptor, offset, data, size) {
    return attempt(() => node.fs.readSync(descriptor, HEAPU8, data, size, offset < 0 ? null : offset));
  },
  gh_node_write: function(descriptor, data, size) {
    return attempt(() => persist(["EAGAIN"], Infinity, () => node.fs.writeSync(descriptor, HEAPU8, data, size)));
  },
  gh_node_sync: function(descriptor) {
    return attempt(() => node.fs.fsyncSync(descriptor));
  },
  gh_node_rename: function(from, to) {
    // On Windows, a virus scanner or a reader may hold the old file for a moment.
    const codes = process.platform === "win32" ? ["EPERM", "EACCES", "EBUSY"] : [];
    return attempt(() => persist(codes, 200, () => node.fs.renameSync(bytesAt(from), bytesAt(to))));
  },
  gh_node_remove: function(path) {
    return attempt(() => node.fs.unlinkSync(bytesAt(path)));
  },
  gh_node_make_folder: function(path) {
    return attempt(() => node.fs.mkdirSync(bytesAt(path)));
  },
  gh_node_remove_folder: function(path) {
    return attempt(() => node.fs.rmdirSync(bytesAt(path)));
  },
  gh_node_make_unique_folder: function(path) {
    return attempt(() => {
      const pattern = bytesAt(path);
      const made = node.fs.mkdtempSync(pattern.subarray(0, -6).toString(), "buffer");
      HEAPU8.set(made.subarray(-6), path + pattern.length - 6);
    });
  },
  gh_node_list: function(folder) {
    return attempt(() => {
      const names = node.fs.readdirSync(bytesAt(folder), "buffer");
      return toHeap(Buffer.concat(names.flatMap(name => [name, Buffer.alloc(1)])));
    });
  },
  gh_node_real_path: function(path) {
    return attempt(() => {
      const real = node.fs.realpathSync.native(bytesAt(path), "buffer");
      return toHeap(process.platform === "win32" ? real.toString().replaceAll("\\", "/") : real);
    });
  },
  gh_node_temporary_folder: function() {
    return toHeap(process.env["TMPDIR"] || node.os.tmpdir());
  },

  // Node.js has no flock, but each system has a way to the same effect.
  gh_node_open_locked: function(path, shared, created) {
    const {O_RDONLY, O_RDWR, O_CREAT} = node.fs.constants;
    const open = flags =>
        node.fs.openSync(bytesAt(path), (shared ? O_RDONLY : O_RDWR) | (created ? O_CREAT : 0) | flags);
    return attempt(() => {
      if (process.platform === "darwin" || process.platform.endsWith("bsd")) {
        const O_SHLOCK = 0x10, O_EXLOCK = 0x20;
        return open(shared ? O_SHLOCK : O_EXLOCK);
      }
      if (process.platform === "win32") {
        // A file that is opened alone cannot even be read, so for one with contents this only waits for its readers.
        const UV_FS_O_EXLOCK = 0x10000000;
        const wait = flags => persist(["EPERM"], 20, () => persist(["EBUSY"], Infinity, () => open(flags)));
        if (!shared && !created) node.fs.closeSync(wait(UV_FS_O_EXLOCK));
        return wait(created ? UV_FS_O_EXLOCK : 0);
      }
      // The lock belongs to the open file, so it outlives the program that takes it.
      const descriptor = open(0);
      const env = {"PATH": `/usr/bin:/bin:${process.env["PATH"]}`};
      const done = node.child_process.spawnSync("flock", [shared ? "-s" : "-x", "0"], {stdio: [descriptor], env});
      if (done.status === 0 || shared) return descriptor;
      node.fs.closeSync(descriptor);
      return -ERRNO_CODES["ENOLCK"];
    });
  },

  gh_node_is_windows: function() {
    return process.platform === "win32";
  },
  gh_node_processors: function() {
    return node.os.availableParallelism();
  },
  gh_node_process_number: function() {
    return process.pid;
  },
  gh_node_environment: function(name) {
    const value = process.env[bytesAt(name).toString()];
    return value ? toHeap(value) : 0;
  },
  gh_node_is_terminal: function(descriptor) {
    return node.tty.isatty(descriptor);
  },

  // The main thread's event loop watches the child, while the caller waits in gh_node_await.
  gh_node_spawn__proxy: "sync",
  gh_node_spawn__sig: "iiiiidi",
  gh_node_spawn: function(program, words, line, log, seconds, outcome) {
    const end = (how, number) => {
      HEAP32[outcome / 4 + 1] = number;
      Atomics.store(HEAP32, outcome / 4, how);
      Atomics.notify(HEAP32, outcome / 4);
    };
    const NOT_STARTED = 1, EXITED = 2, SIGNALLED = 3, TIMED_OUT = 4;
    const rest = [];
    for (let at = words / 4; words && HEAP32[at]; at++) rest.push(bytesAt(HEAP32[at]).toString());
    return attempt(() => {
      const output = node.fs.openSync(bytesAt(log), "w");
      const options = line ? {argv0: bytesAt(line).toString(), windowsVerbatimArguments: true} : {detached: true};
      let child, late = false;
      try {
        options.stdio = ["ignore", output, output];
        child = node.child_process.spawn(bytesAt(program).toString(), rest, options);
      } finally {
        node.fs.closeSync(output);
      }
      const LONGEST_TIMER = 0x7fffffff;
      const timer = setTimeout(() => {
        late = true;
        if (line)
          node.child_process.spawnSync("taskkill", ["/t", "/f", "/pid", String(child.pid)]);
        else
          attempt(() => process.kill(-child.pid, "SIGKILL"));
        child.kill("SIGKILL");
      }, Math.min(1000 * seconds, LONGEST_TIMER));
      child.on("error", error => {
        if (child.pid !== undefined) return;
        clearTimeout(timer);
        end(NOT_STARTED, errnoOf(error));
      });
      child.on("exit", (status, signal) => {
        clearTimeout(timer);
        end(late ? TIMED_OUT : signal ? SIGNALLED : EXITED, signal ? node.os.constants.signals[signal] : status);
      });
    });
  },
  gh_node_await: function(outcome) {
    Atomics.wait(HEAP32, outcome / 4, 0);
  },

  gh_node_exit__proxy: "sync",
  gh_node_exit__sig: "vi",
  gh_node_exit: function(status) {
    process.exit(status);
  },

  // A console of Windows takes UTF-16, which only the main thread's streams convert to.
  gh_node_print_on_console__proxy: "sync",
  gh_node_print_on_console__sig: "iiii",
  gh_node_print_on_console: function(descriptor, data, size) {
    (descriptor === 1 ? process.stdout : process.stderr).write(HEAPU8.slice(data, data + size));
    return size;
  },

  // The C library's streams end here. Emscripten's own version takes only lines of text.
  fd_write__sig: "iiiii",
  fd_write__proxy: "",
  fd_write: function(descriptor, vectors, count, written) {
    const on_console = process.platform === "win32" && node.tty.isatty(descriptor);
    let total = 0;
    for (let i = 0; i < count; i++) {
      const data = HEAP32[vectors / 4 + 2 * i], size = HEAP32[vectors / 4 + 2 * i + 1];
      const more = size && (on_console ? _gh_node_print_on_console : _gh_node_write)(descriptor, data, size);
      if (more < 0) return -more;
      total += more;
      if (more < size) break;
    }
    HEAP32[written / 4] = total;
    return 0;
  },
  fd_write__deps: ["gh_node_print_on_console", "gh_node_write"],
};

const helpers =
    ["$node", "$bytesAt", "$toHeap", "$errnoOf", "$attempt", "$pause", "$persist", "$ERRNO_CODES", "malloc"];
for (const name of Object.keys(library)) {
  if (name.startsWith("gh_node_") && !name.includes("__")) library[`${name}__deps`] = helpers;
}
mergeInto(LibraryManager.library, library);
