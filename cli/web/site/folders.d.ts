// The parts of the File System Access API that only Chromium's browsers have.

interface Window {
  showDirectoryPicker?(options?: {mode: 'read' | 'readwrite'}): Promise<FileSystemDirectoryHandle>;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

interface FileSystemHandle {
  requestPermission(options: {mode: 'read' | 'readwrite'}): Promise<PermissionState>;
}
