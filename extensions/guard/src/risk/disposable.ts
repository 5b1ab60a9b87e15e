// What may go without a question, because tools make it again.
import { homeOf, type Place, type Zone } from "./paths.ts";

/** Folders that only tools make, wherever they are. Whatever is inside one is as disposable. */
const TOOL_MADE =
  /^(?:node_modules|bower_components|htmlcov|__pycache__|\.?venv|deriveddata|\.caches?|storybook-static|playwright-report|zig-(?:out|cache)|\.[^/]*[-_.]cache|[^/]*\.egg-info|\.(?:next|nuxt|output|turbo|svelte-kit|angular|astro|vite|expo|gradle|tox|nox|eggs|nyc_output|dart_tool|terraform|docusaurus|serverless|hypothesis|ipynb_checkpoints|stack-work|vs|pnpm-store|aws-sam|wrangler|vercel|netlify|build)|_cacache|_npx)$/i;
/** Where systems and programs keep their caches in a home. */
const HOME_CACHE =
  /^\/(?:library\/caches|go\/pkg\/mod|\.m2\/repository|(?:\.[^/]+|library|appdata)\/(?:[^/]+\/){0,5}_?(?:caches?|te?mp))(?:\/|$)/i;
/** Names of build output, which people give to their own folders too. */
const BUILT =
  /^(?:dist|_?build|out|target|obj|coverage|pods|caches?|\.?generated|_site|test-results|[^/]*[-_.]cache)$/i;
const SCRATCH = /^(?:\.?te?mp|scratch)$/i;
/** The same, for names that are more often people's own. */
const PERHAPS_BUILT =
  /(?:^|\/)(?:bin|vendor|deps|logs?|outputs?|debug|release|artifacts|reports?|gen|site|__snapshots__|cmakefiles|esm?|cjs|umd|(?:dist|build|cmake-build|bazel|te?mp|scratch)[-_.*][^/]*|[^/]*[-_.](?:build|dist|te?mp|coverage|out(?:put)?)|test[-_](?:out|dir|repo|run|tmp)[^/]*)(?:\/|$)|^env$/i;
const LITTER =
  /(?:\.(?:py[co]|o|obj|a|d|class|log(?:\.[\d*]+)?|tmp|temp|bak|orig|rej|sw[op]|tsbuildinfo|map|pid|lock|out|aux|gc(?:da|no)|prof|snap|test|pdb)|~|\/(?:\.ds_store|thumbs\.db|\.coverage[^/]*|\.eslintcache|cmakecache\.txt|package-lock\.json|pnpm-lock\.yaml))$/i;

const hasPart = (path: string, name: RegExp): boolean => path.split("/").some((part) => name.test(part));

function isDisposableInProject(place: Place, path: string): boolean {
  const inner = path.slice(place.project.length + 1);
  if (hasPart(inner, TOOL_MADE) || hasPart(inner, SCRATCH) || (inner !== "" && LITTER.test(path))) return true;
  const isBuilt = hasPart(inner, BUILT);
  if (!isBuilt && !PERHAPS_BUILT.test(inner)) return false;
  // The name is only a hint. That git ignores a folder is not enough either: so it does uploads and databases.
  if (!place.holdsWork) return true;
  return !(place.holdsWork(path) ?? (!isBuilt && place.exists?.(path) !== false));
}

/** Build output, caches and litter. */
export function isDisposable(place: Place, path: string, zone: Zone): boolean {
  if (zone === "temp") return true;
  if (zone === "unknown")
    return /^\$\w*(?:te?mp|build|dist|cache|out(?:put)?_?dir|scratch)/i.test(path)
      ? !/^[^/]*\/\*?$/.test(path)
      : [TOOL_MADE, BUILT, SCRATCH].some((name) => hasPart(path, name));
  if (zone === "project") return isDisposableInProject(place, path);
  if (zone === "system") return /^\/var\/(?:cache\/|lib\/apt\/lists)/.test(path);
  if (zone !== "home") return zone === "outside" && hasPart(path.split("/").slice(2).join("/"), TOOL_MADE);
  const inner = path.slice(homeOf(place, path)?.length);
  return hasPart(inner, TOOL_MADE) || HOME_CACHE.test(inner) || /\.(?:pyc|ds_store|tmp|log|pid|lock)$/i.test(path);
}
