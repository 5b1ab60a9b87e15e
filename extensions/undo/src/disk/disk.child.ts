import { serve } from "../../../../core/lib/index.ts";
import { Disk } from "./disk.ts";

const disk = new Disk(JSON.parse(process.argv[2] ?? "{}"));
process.on("disconnect", () => disk.keepStamps());
serve(([method, argument]: [keyof Disk, never]) => disk[method](argument));
