import { viewLog } from "../../../../core/sdk.ts";

export const {
  inView,
  remember: rememberView,
  noteModelCall,
  forget: forgetViews,
} = viewLog("compress.views", { sessions: 200, viewsEach: 6 });
