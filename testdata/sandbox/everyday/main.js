const fs = require("fs");
const os = require("os");

async function main() {
  await fs.promises.mkdir("/tmp/own");
  const folder = fs.mkdtempSync("/tmp/own/a");
  await fs.promises.writeFile(folder + "/a", fs.readFileSync("/dev/stdin"));
  fs.copyFileSync(fs.realpathSync(folder + "/a"), "/dev/shm/b");
  fs.rmSync("/tmp/own", { recursive: true });
  if (!(process.memoryUsage().rss > 0 && os.uptime() > 0)) process.exit(1);
  process.stdout.write(await fs.promises.readFile("/dev/shm/b"));
}
main();
