import { once } from "node:events";
import { createServer, request as send } from "node:http";

/** Hands each request to the next of `urls`. As a load balancer does, it passes over one that takes no connection. */
export async function startRoundRobin(urls) {
  let turn = 0;
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const forward = () =>
      send(
        urls[turn++ % urls.length] + request.url,
        { method: request.method, headers: request.headers, agent: false },
        (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      )
        .on("error", (error) => (error.code === "ECONNREFUSED" ? forward() : response.destroy()))
        .end(body);
    forward();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
