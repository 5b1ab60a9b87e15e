import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { expect, it, onTestFinished } from "vitest";
import { testRuntime } from "../../../../tests/support.ts";
import { compress } from "../../descriptor.ts";
import { startProxy } from "./server.ts";

async function portOf(server) {
  if (!server.listening) await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

const proxyTo = async (upstream, env) => portOf(await startProxy(testRuntime([compress]), { upstream, port: 0, env }));

it("answers a WebSocket upgrade with 426 and troubles no provider, but serves an offer of HTTP/2", async () => {
  let asked = 0;
  const port = await proxyTo(`http://127.0.0.1:${await portOf(createServer((_, reply) => reply.end(`${++asked}`)))}`);
  const statusOf = async (upgrade) => {
    const headers = { connection: "Upgrade", upgrade };
    const [reply] = await once(request(`http://127.0.0.1:${port}/v1/responses`, { headers }).end(), "response");
    return reply.resume().statusCode;
  };
  expect([await statusOf("WebSocket"), asked]).toEqual([426, 0]);
  expect([await statusOf("h2c"), asked]).toEqual([200, 1]);
});

it("tunnels through HTTPS_PROXY, unless NO_PROXY names the provider", async () => {
  const args = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=test -addext";
  const pem = execFileSync("openssl", [...args.split(" "), "subjectAltName=IP:127.0.0.1"], {
    stdio: "pipe",
  }).toString();
  const trusted = getCACertificates();
  setDefaultCACertificates([pem.slice(pem.indexOf("-----BEGIN CERTIFICATE"))]);
  onTestFinished(() => setDefaultCACertificates(trusted));
  const provider = await portOf(createTlsServer({ key: pem, cert: pem }, (asked, reply) => asked.pipe(reply)));
  const tunnels = [];
  const tunnel = createServer().on("connect", ({ url, headers }, socket) => {
    tunnels.push([url, atob(headers["proxy-authorization"]?.slice(6) ?? "")]);
    if (!headers["proxy-authorization"]) return socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(provider, "127.0.0.1")).pipe(socket);
  });
  const address = `127.0.0.1:${await portOf(tunnel)}`;
  const echo = async (env) => {
    const port = await proxyTo(`https://127.0.0.1:${provider}`, env);
    return (await fetch(`http://127.0.0.1:${port}/v1/messages`, { method: "POST", body: "{}" })).text();
  };

  expect(await echo({ HTTPS_PROXY: `http://ann:p%40ss@${address}` })).toBe("{}");
  expect(await echo({ https_proxy: `ann:word@${address}` })).toBe("{}");
  expect(await echo({ HTTPS_PROXY: address, NO_PROXY: "127.0.0.1" })).toBe("{}");
  expect(tunnels).toEqual(["ann:p@ss", "ann:word"].map((user) => [`127.0.0.1:${provider}`, user]));
  expect(await echo({ HTTPS_PROXY: address })).toContain("with HTTPS_PROXY set");
  await expect(echo({ HTTPS_PROXY: `socks5://${address}` })).rejects.toThrow("HTTPS_PROXY takes an http or https");
});
