import type { Basis } from "./facts.ts";

interface Framework {
  basis: Basis;
  /** Matches the callee as written. Its first group, if it has one, is the HTTP method. */
  callee: RegExp;
  /** The file imports this, or else the receiver has a name like `receiver`. */
  module: RegExp;
  receiver?: RegExp;
  path: RegExp;
}

const FRAMEWORKS: Framework[] = [
  {
    basis: "express",
    callee: /\.(get|post|put|patch|delete|head|options|all|use)$/,
    module: /^express$/,
    receiver: /^(?:this\.)?(?:app|server|\w*[rR]outer|routes?)\./,
    path: /^[/*]/,
  },
  {
    basis: "django",
    callee: /^(?:\w+\.)?(?:path|re_path|url)$/,
    module: /^django\.(?:conf\.)?urls/,
    path: /^/,
  },
  {
    basis: "gin",
    callee: /\.(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any)$/,
    module: /gin-gonic\/gin$/,
    path: /^/,
  },
];

/** Functions that keep their function arguments and call them later. */
const REGISTRAR =
  /^(?:on|once|on[A-Z_]\w*|add_?\w*(?:Listener|Handler|Observer|Callback|_listener|_handler|_callback)|subscribe|connect|[rR]egister\w*|then|catch|finally|set(?:Timeout|Interval|Immediate)|nextTick|use|Use|Handle|HandleFunc|AfterFunc|use(?:Layout)?Effect|submit|call_(?:soon|later)|forEach|map|filter)$/;

export function registersCallbacks(calleeName: string): boolean {
  return REGISTRAR.test(calleeName);
}

/** The route that a call declares, given its callee and its first argument as they are written. */
export function routeOf(
  possible: readonly Basis[],
  modules: readonly string[],
  callee: string,
  argument: string,
): { name: string; basis: Basis } | undefined {
  const path = /^r?(["'`])(.*)\1$/.exec(argument)?.[2];
  if (path === undefined) return undefined;
  for (const framework of FRAMEWORKS) {
    const match =
      possible.includes(framework.basis) && framework.path.test(path) ? framework.callee.exec(callee) : null;
    if (!match || !(framework.receiver?.test(callee) || modules.some((module) => framework.module.test(module))))
      continue;
    return {
      name: `${match[1]?.toUpperCase() ?? "ANY"} ${path.startsWith("/") ? path : `/${path}`}`,
      basis: framework.basis,
    };
  }
  return undefined;
}
