import type { ReactElement } from "react";
import { create } from "zustand";

/** The one dialog that is open. */
export const useDialog = create<{ dialog?: ReactElement }>(() => ({}));

export const openDialog = (dialog: ReactElement) => useDialog.setState({ dialog });

export const closeDialog = () => useDialog.setState({ dialog: undefined });
